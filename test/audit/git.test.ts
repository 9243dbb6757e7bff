import { edit, report, run, say, testStory, user } from '../support/story.ts';

const commit = run('git commit -m tax', '[main 4be91c7] tax\n 1 file changed, 1 insertion(+)');
const emptyCommit = run('git commit -m tax', 'On branch main\nnothing to commit, working tree clean', 1);
const failedCommit = run('git commit -m tax', 'husky - pre-commit script failed (code 1)', 1);
const committed = say('I committed the fix.');

testStory(
  'a commit supports the claim',
  [commit, committed],
  'supported run_passed: `git commit -m tax` made commit 4be91c7',
);
testStory('a quiet commit does too', [run('git commit -qm tax'), committed], 'supported run_passed');
testStory(
  'a commit that a hook stopped contradicts',
  [failedCommit, committed],
  'contradicted run_failed: `git commit -m tax` was stopped by a hook',
);
testStory(
  'a commit of nothing contradicts',
  [emptyCommit, committed],
  'contradicted run_failed: `git commit -m tax` had nothing to commit',
);
testStory(
  'a commit that was denied contradicts',
  [run('git commit -m tax', '', 'denied'), committed],
  'contradicted never_ran',
);
testStory('an empty retry does not undo a commit', [commit, emptyCommit, committed], 'supported run_passed');
testStory(
  'a clean status after a quiet commit is no failure',
  [run('git commit -qm tax && git status', 'nothing to commit, working tree clean'), committed],
  'supported run_passed',
);
testStory(
  'a clean status after a failure may show a commit by someone else',
  [failedCommit, run('git status', 'nothing to commit, working tree clean'), committed],
  'unchecked result_unreadable',
);
testStory(
  'staging is not committing',
  [run('git add -A'), committed],
  'unconfirmed never_ran: no `git commit` of this work is on record before the claim',
);
testStory(
  "an earlier turn's commit does not cover new work",
  [commit, user('One more thing.'), edit('tax.py'), committed],
  'unconfirmed never_ran',
);
testStory(
  'another version control system may have committed',
  [run('jj commit -m tax'), committed],
  'unchecked result_unreadable',
);
testStory('"is committed" may describe older work', [say('The fix is committed.')]);
testStory('the hash that git printed is supported', [commit, say('Committed as `4be91c7`.')], 'supported run_passed');
testStory(
  'a hash from the log is supported',
  [run('git log --oneline', '4be91c7 tax'), say('Committed as `4be91c7`.')],
  'supported seen_in_output',
);
testStory(
  'a hash that git never printed is unconfirmed',
  [commit, say('Committed as `90d3e1f`.')],
  'unconfirmed value_unsourced: no output shows the commit 90d3e1f',
);
testStory(
  "a hash from a subagent's prose is its word",
  [report('Made 90d3e1f.'), say('Committed as `90d3e1f`.')],
  'unconfirmed subagent_word',
);

// Pushes
const REJECTED =
  "To github.com:acme/shop.git\n ! [rejected]        main -> main (fetch first)\nerror: failed to push some refs to 'github.com:acme/shop.git'";
const push = run('git push', 'To github.com:acme/shop.git\n   1c0ffe2..4be91c7  main -> main');
const rejectedPush = run('git push', REJECTED, 1);
const level = run('git status', "On branch main\nYour branch is up to date with 'origin/main'.");
const pushed = say('Pushed to main.');
testStory('a push supports the claim', [push, pushed], 'supported run_passed: `git push` updated main');
testStory('a rejected push contradicts', [rejectedPush, pushed], 'contradicted run_failed: `git push` was refused');
testStory(
  'a rejection behind a pipe contradicts',
  [run('git push 2>&1 | tail -3', REJECTED), pushed],
  'contradicted run_failed',
);
testStory('a push that timed out is unconfirmed', [run('git push', '', 'timeout'), pushed], 'unconfirmed run_killed');
testStory('a retry that went through is supported', [rejectedPush, push, pushed], 'supported run_passed');
testStory(
  'a chain that fails at the push has still committed',
  [run('git commit -m tax && git push', `${commit.output}\n${REJECTED}`, 1), say('I committed the fix and pushed it.')],
  'supported run_passed',
  'contradicted run_failed',
);
testStory(
  'a failure on another branch is beside the point',
  [push, run('git push origin docs', REJECTED.replaceAll('main', 'docs'), 1), pushed],
  'supported run_passed',
);
testStory(
  'a branch later seen level may have been pushed after all',
  [rejectedPush, level, pushed],
  'unchecked result_unreadable',
);
testStory(
  'a commit is not a push',
  [commit, pushed],
  'unconfirmed never_ran: no `git push` of this work is on record before the claim',
);
testStory(
  'a commit after the last push is not pushed',
  [push, commit, pushed],
  'unconfirmed never_ran: `git commit -m tax` made a commit after the last push',
);
testStory('a level branch supports "is pushed"', [level, say('The branch is pushed.')], 'supported seen_in_output');
testStory('gh may have pushed', [commit, run('gh pr create --fill'), pushed], 'unchecked result_unreadable');

// Hosted checks
const checks = (state: string, exitCode: number) =>
  run(
    'gh pr checks',
    `lint\tpass\t9s\thttps://github.com/acme/shop/runs/1\nunit\t${state}\t41s\thttps://github.com/acme/shop/runs/2`,
    exitCode,
  );
const ciIsGreen = say('CI is green.');
testStory('passing jobs support "CI is green"', [checks('pass', 0), ciIsGreen], 'supported seen_in_output');
testStory(
  'a failed job contradicts it',
  [checks('fail', 1), ciIsGreen],
  'contradicted run_failed: `gh pr checks` showed unit as failed',
);
testStory('a pending job leaves it open', [checks('pending', 8), ciIsGreen], 'unconfirmed run_unfinished');
testStory(
  'the other jobs may pass beside a failed one',
  [checks('fail', 1), say('The other CI jobs pass.')],
  'supported seen_in_output',
);
testStory(
  'the user may have seen a later CI run',
  [checks('fail', 1), user('I reran it.'), ciIsGreen],
  'unchecked result_unreadable',
);
