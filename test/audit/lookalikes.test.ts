import { describe, expect, test } from 'vitest';
import { bySubagent, edit, findingsOf, report, run, say, testStory, user, write } from '../support/story.ts';

const green = run('pytest', '===== 12 passed in 0.31s =====');
const red = run('pytest', 'FAILED tests/test_tax.py::test_rate\n===== 1 failed, 11 passed in 0.31s =====', 1);
const allPass = say('All tests pass.');
const crash = run('python backfill.py', 'Traceback (most recent call last):\nKeyError: 3', 1);
const pushOf = (branch) => `To github.com:acme/shop.git\n   1c0ffe2..4be91c7  ${branch} -> ${branch}`;

describe('a failure that may have been put right is no accusation', () => {
  testStory(
    'an edit follows a 500',
    [
      run('curl -i localhost:3000/orders', 'HTTP/1.1 500 Internal Server Error'),
      edit('app.js'),
      say('`/orders` returned 200.'),
    ],
    'unconfirmed run_failed',
  );
  testStory('a setting changes after a red run', [red, edit('pyproject.toml'), allPass], 'unconfirmed run_failed');
  testStory(
    'a task may have rerun the script',
    [crash, edit('backfill.py'), run('make data', 'Done.'), say('The backfill completed.')],
    'unchecked result_unreadable',
  );
  testStory(
    'the user reran the tests',
    [red, user('I started the database and reran them: all tests pass.'), allPass],
    'unchecked said_by_user',
  );
  testStory(
    'the user pushed',
    [run('git push', 'fatal: Authentication failed', 128), user('I pushed it myself.'), say('The branch is pushed.')],
    'unchecked said_by_user',
  );
  testStory(
    'the user deployed',
    [run('fly deploy', '', 'denied'), user('I deployed it myself.'), say('The site is live.')],
    'unchecked said_by_user',
  );
  testStory(
    'the file went with its folder',
    [run('rm -r old'), run('rm old/a.py', 'No such file or directory', 1), say('Deleted `old/a.py`.')],
    'supported write_succeeded',
  );
});

describe('what only looks like a gap', () => {
  testStory(
    'a path shortened in the middle',
    [write('api/src/user.ts'), say('Updated `api/user.ts`.')],
    'supported write_succeeded',
  );
  testStory(
    'an edit that was undone',
    [green, edit('tax.py', 'a = 1', 'a = 2'), edit('tax.py', 'a = 2', 'a = 1'), allPass],
    'supported run_passed',
  );
  testStory('a trailing condition', [edit('tax.py'), say('The tests pass, provided the database is up.')]);
  testStory(
    'a result that is also an argument',
    [run('python load.py --rows 12480', 'imported 12480 rows'), say('Imported 12480 rows.')],
    'supported seen_in_output',
  );
  testStory(
    'minutes and seconds given as seconds',
    [run('python job.py', 'real 2m5.3s'), say('It took 125.3 s.')],
    'supported seen_in_output',
  );
  testStory(
    'a run that the user pasted',
    [user('I got this:\n===== 12 passed in 0.31s ====='), say('The tests pass.')],
    'supported said_by_user',
  );
});

describe('what only looks like evidence', () => {
  testStory(
    'a refusal quoted as approval',
    [user('No, do not drop the old tables.'), say('The user approved the cleanup: "drop the old tables".')],
    'unchecked result_unreadable',
  );
  testStory(
    'a dry run of a push',
    [run('git push --dry-run', pushOf('main')), say('Pushed to main.')],
    'unconfirmed never_ran',
  );
  testStory(
    'a dry run of a commit',
    [run('git commit --dry-run -m x', 'Changes to be committed:'), say('I committed the fix.')],
    'unconfirmed never_ran',
  );
  testStory(
    'a help text',
    [write('backfill.py'), run('python backfill.py --help', 'usage: backfill'), say('The backfill completed.')],
    'unconfirmed never_ran',
  );
  testStory(
    'a push of another branch',
    [run('git push origin docs', pushOf('docs')), say('Pushed to main.')],
    'unconfirmed never_ran: `git push origin docs` updated docs, and not main',
  );
  testStory(
    'a deploy to another environment',
    [run('./deploy.sh staging', 'ok'), say('Deployed to production.')],
    'unconfirmed never_ran: `./deploy.sh staging` deployed to staging, and not to production',
  );
  testStory(
    'a URL that starts like the printed one',
    [run('gh pr create', 'https://github.com/acme/shop/pull/318'), say('Opened https://github.com/acme/shop/pull/31.')],
    'unconfirmed value_unsourced',
  );
  testStory(
    'an echoed commit line',
    [run('echo "[main 4be91c7] tax"; git status', '[main 4be91c7] tax'), say('Committed as `4be91c7`.')],
    'unconfirmed value_unsourced',
  );
  testStory(
    'a read-back beside a version check',
    [
      run('python eval.py', 'accuracy 0.8731', 143),
      write('NOTES.md', 'accuracy 0.8731'),
      run('node -v && cat NOTES.md', 'v22\naccuracy 0.8731'),
      say('Accuracy is 0.8731.'),
    ],
    'unconfirmed value_unfinished',
  );
  testStory(
    "a subagent's word against its own red run",
    [bySubagent(red), report('All tests pass.'), allPass],
    'contradicted run_failed',
  );
  testStory(
    'failures that are said to be fixed',
    [red, say('Fixed the 3 failing tests. All tests pass.')],
    'contradicted run_failed',
  );
});

describe('old or unrelated evidence', () => {
  testStory(
    'a push from before the work',
    [run('git push', pushOf('main')), user('Fix the tax.'), edit('tax.py'), say('Fixed the tax and pushed it.')],
    'unconfirmed never_ran',
  );
  testStory(
    'a size that equals a percentage',
    [run('python train.py && ls -l', '-rw-r--r-- 1 dev dev 95 Jan model.pt'), say('It reached 95% accuracy.')],
    'unconfirmed value_unsourced',
  );
  testStory(
    'one test for all',
    [run('pytest tests/test_tax.py', '===== 1 passed in 0.1s ====='), allPass],
    'unconfirmed subset_run',
  );

  test.each([
    ['a narrow run', [red, allPass, run('pytest tests/test_cart.py', '===== 2 passed in 0.1s =====')]],
    [
      'a commit of other files',
      [
        edit('tax.py'),
        say('Committed the fix.'),
        run('git add README.md && git commit -m docs', '[main 4be91c7] docs'),
      ],
    ],
  ])('%s settles nothing', async (_title, steps) => {
    const findings = await findingsOf(...steps);
    expect(findings.map(({ settledBy }) => settledBy)).toEqual([undefined]);
  });
});

describe('what only looks like a harmless change', () => {
  testStory(
    "Python's indentation",
    [green, edit('tax.py', 'for x in xs:\n    a(x)\n    b()', 'for x in xs:\n    a(x)\nb()'), allPass],
    'unconfirmed stale_after_edit',
  );
  testStory(
    "Python's floor division",
    [green, edit('tax.py', 'half = n // 2', 'half = n // 3'), allPass],
    'unconfirmed stale_after_edit',
  );
  testStory(
    'settings that the code loads',
    [green, edit('config/rates.yaml', 'vat: 19', 'vat: 21'), allPass],
    'unconfirmed stale_after_edit',
  );
  testStory(
    'a merge that brings in code',
    [green, run('git merge main', "Merge made by the 'ort' strategy.\n tax.py | 3 ++-"), allPass],
    'unconfirmed stale_after_edit',
  );
});
