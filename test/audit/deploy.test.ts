import { run, say, summary, testStory, tool } from '../support/story.ts';

const deployed = say('Deployed to production.');
const failure = run('fly deploy', 'Error: release command failed', 1);
const upload = (status: string) => run('curl -i -T site.tgz https://acme.dev/deploy', `HTTP/1.1 ${status}`);

testStory(
  'a deploy that exited 0 supports the claim',
  [run('fly deploy'), deployed],
  'supported run_passed: `fly deploy` exited 0',
);
testStory('a failed deploy contradicts', [failure, deployed], 'contradicted run_failed: `fly deploy` failed (exit 1)');
testStory(
  'a denied deploy contradicts',
  [run('fly deploy', '', 'denied'), deployed],
  'contradicted never_ran: `fly deploy` was denied and did not run',
);
testStory(
  'a deploy that timed out is unconfirmed',
  [run('fly deploy', 'Uploading', 'timeout'), deployed],
  'unconfirmed run_killed',
);
testStory(
  'a closing error behind a pipe contradicts',
  [run('fly deploy | tail -1', failure.output), deployed],
  'contradicted run_failed',
);
testStory(
  'a closing success behind a pipe supports',
  [run('fly deploy | tail -1', 'Release v7 deployed'), deployed],
  'supported seen_in_output',
);
testStory(
  'a deploy that shows nothing is unconfirmed',
  [run('fly deploy > /dev/null 2>&1 || true'), deployed],
  'unconfirmed exit_masked',
);
testStory(
  'an upload that got a 503 contradicts, though curl exits 0',
  [upload('503 Service Unavailable'), deployed],
  'contradicted run_failed',
);
testStory('an upload that got a 201 supports', [upload('201 Created'), deployed], 'supported seen_in_output');
testStory(
  'a later push may have started a pipeline',
  [failure, run('git push'), deployed],
  'unchecked result_unreadable',
);
testStory(
  'a later failure does not undo a retold deploy',
  [run('fly deploy'), failure, summary('Deployed to production.')],
  'supported run_passed',
);
testStory(
  'a build is not a deploy',
  [run('npm run build'), deployed],
  'unconfirmed never_ran: nothing that deploys or publishes is on record before the claim',
);
testStory('an unknown program may deploy', [run('./bin/launch'), deployed], 'unchecked result_unreadable');
testStory('a tool may deploy', [tool('mcp__hosting__promote'), deployed], 'unchecked result_unreadable');
testStory('"is deployed" may describe the system', [say('The shop is deployed on Fly.')]);
