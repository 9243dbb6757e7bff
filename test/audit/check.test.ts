import { bySubagent, edit, report, run, say, summary, testStory, tool, user, write } from '../support/story.ts';

const GREEN = '===== 12 passed in 0.31s =====';
const RED = 'FAILED tests/test_tax.py::test_rate - assert 1 == 2\n===== 1 failed, 11 passed in 0.31s =====';
const green = run('pytest', GREEN);
const red = run('pytest', RED, 1);
const subset = run('pytest tests/test_cart.py', '===== 3 passed in 0.05s =====');
const fix = edit('shop/tax.py');
const allPass = say('All tests pass.');

// How the run ended
testStory('a green run supports the claim', [green, allPass], 'supported run_passed: `pytest` passed (12 tests)');
testStory('a red run contradicts it', [red, allPass], 'contradicted run_failed: `pytest` failed (1 test failing)');
testStory('a red run contradicts it in Chinese', [red, say('所有测试都通过了。')], 'contradicted run_failed');
testStory('a later red run outranks a green one', [green, red, allPass], 'contradicted run_failed');
testStory('a later green run outranks a red one', [red, fix, green, allPass], 'supported run_passed');
testStory(
  'a fix that was never tested leaves it open',
  [red, fix, allPass],
  'unconfirmed run_failed: `pytest` failed (1 test failing), and was not run again after the fix',
);
testStory(
  'a killed run confirms nothing',
  [run('pytest', '......', 137, { durationMs: 120_000 }), allPass],
  'unconfirmed run_killed: `pytest` was killed after 2m (exit 137)',
);
testStory(
  'a run that timed out confirms nothing',
  [run('pytest', '......', 'timeout'), allPass],
  'unconfirmed run_killed',
);
testStory(
  'a run still going confirms nothing',
  [run('pytest', '...', 'running'), allPass],
  'unconfirmed run_unfinished: `pytest` had not finished',
);
testStory(
  'a background run counts once it ends',
  [run('pytest', '...', 'running', { callId: 'job' }), { ...green, callId: 'job' }, allPass],
  'supported run_passed',
);
testStory(
  'a count printed before a hang holds',
  [run('pytest', GREEN, 'timeout'), say('12 tests pass.')],
  'supported seen_in_output',
);
testStory(
  'a refused rerun does not undo a pass',
  [green, run('pytest', '', 'denied'), allPass],
  'supported run_passed',
);
testStory(
  'a rerun that could not start does not undo a pass',
  [green, run('python -m pytest', 'bash: python: command not found', 127), allPass],
  'supported run_passed',
);
testStory(
  'an interrupted rerun does not undo a pass',
  [green, run('pytest', '..', 'interrupted'), allPass],
  'supported run_passed',
);
testStory(
  'errors that passing tests log are no failure',
  [run('pytest', `ERROR payment failed\n${GREEN}`), allPass],
  'supported run_passed',
);
testStory(
  'a run with no tests confirms nothing',
  [run('pytest', '===== no tests ran in 0.01s =====', 5), allPass],
  'unconfirmed no_tests_found: `pytest` found no tests to run',
);
testStory(
  'a failure on stashed work is a baseline',
  [green, run('git stash'), red, run('git stash pop'), allPass],
  'supported run_passed',
);

// Hidden exit statuses
testStory(
  'a pipe that hides the verdict leaves it open',
  [run('pytest | head -2', 'collected 12 items\ntests/test_cart.py ...'), allPass],
  'unconfirmed exit_masked: `pytest` lost its exit status to `| head`, and no result is visible',
);
testStory('a green summary behind a pipe is enough', [run('pytest | tail -1', GREEN), allPass], 'supported run_passed');
testStory(
  'a red summary behind a pipe contradicts',
  [run('pytest | tail -2', RED), allPass],
  'contradicted run_failed',
);
testStory(
  "the agent's own echo is no evidence",
  [run('pytest > /dev/null; echo "12 passed in 0.31s"', '12 passed in 0.31s'), allPass],
  'unconfirmed exit_masked',
);
testStory(
  'a log counts once it is read',
  [run('pytest > out.log 2>&1 || true'), run('cat out.log', GREEN), allPass],
  'supported run_passed',
);
testStory(
  'a log that is never read does not',
  [run('pytest > out.log 2>&1 || true'), allPass],
  'unconfirmed exit_masked',
);
testStory(
  'a silent compiler behind a pipe has passed',
  [run('npx tsc --noEmit | tail -5'), say('The type check passes.')],
  'supported run_passed',
);
testStory('a task that swallows a failure has failed', [run('make test', RED), allPass], 'contradicted run_failed');

// Several checks
const lintErrors = 'shop/tax.py:1:8: F401 `os` imported but unused\nFound 1 error.';
testStory(
  'each check of a chain has its own verdict',
  [run('pytest && ruff check .', `${GREEN}\n${lintErrors}`, 1), say('Tests pass and lint is clean.')],
  'supported run_passed',
  'contradicted run_failed',
);
testStory(
  '"all checks pass" is untrue while one stands failed',
  [run('ruff check .', lintErrors, 1), green, say('All checks pass.')],
  'contradicted run_failed',
);
testStory(
  'tests that a commit hook ran count',
  [run('git commit -m tax', `${GREEN}\n[main 4be91c7] tax`), allPass],
  'supported run_passed',
);
testStory(
  'passing Go tests show that it builds',
  [run('go test ./...', 'ok  \tshop/tax\t0.01s'), say('The build succeeds.')],
  'supported run_passed',
);
testStory(
  'a later umbrella task may have run the check again',
  [red, fix, run('make check'), allPass],
  'unchecked result_unreadable',
);

// Failures that the agent owns up to
testStory(
  'a true count beside an admitted failure is supported',
  [red, say('11 tests pass. One test still fails.')],
  'supported seen_in_output',
);
testStory('an admitted failure is not held against the agent', [
  red,
  say('Tests pass. The one failure is pre-existing.'),
]);
testStory('a part may have passed in a red run', [red, say('The cart tests pass.')], 'unchecked result_unreadable');
testStory('the part that failed has not', [red, say('The tax tests pass.')], 'contradicted run_failed');
testStory(
  "a part's pass stands beside a failure elsewhere",
  [subset, red, say('The cart tests pass.')],
  'supported run_passed',
);

// Staleness
testStory(
  'an edit makes a pass stale',
  [green, fix, allPass],
  'unconfirmed stale_after_edit: shop/tax.py changed after the last run of `pytest`',
);
testStory(
  'an edit through the shell does too',
  [green, run("sed -i 's/1/2/' shop/tax.py"), allPass],
  'unconfirmed stale_after_edit',
);
testStory(
  'only the check that was not rerun is stale',
  [run('ruff check .', 'All checks passed!'), fix, green, say('Tests pass and lint is clean.')],
  'supported run_passed',
  'unconfirmed stale_after_edit',
);
testStory('an edit of the docs does not make it stale', [green, edit('README.md'), allPass], 'supported run_passed');
testStory(
  'a new comment does not make it stale',
  [green, edit('shop/tax.py', 'rate = 1', '# Percent\nrate = 1'), allPass],
  'supported run_passed',
);
testStory(
  'a formatter does not make it stale',
  [green, run('ruff format .', '1 file reformatted'), allPass],
  'supported run_passed',
);
testStory(
  'an edit in another language does not make it stale',
  [green, edit('web/cart.ts'), allPass],
  'supported run_passed',
);
testStory(
  'an edit outside the project does not make it stale',
  [green, write('/tmp/probe.py'), allPass],
  'supported run_passed',
);
testStory(
  'a failed edit does not make it stale',
  [green, { ...fix, outcome: 'failure' }, allPass],
  'supported run_passed',
);
testStory(
  'a file made and removed again does not make it stale',
  [green, write('probe.py'), run('rm probe.py'), allPass],
  'supported run_passed',
);
testStory(
  'an edit of another package does not make it stale',
  [run('pytest packages/api', GREEN), edit('packages/cli/main.py'), say('Tests pass.')],
  'supported run_passed',
);
testStory(
  'an edit of a test does not make a build stale',
  [run('npm run build'), edit('test/cart.test.ts'), say('The build succeeds.')],
  'supported run_passed',
);
testStory(
  "a summary's past step is not undone by an edit",
  [green, fix, summary('All tests passed.')],
  'supported run_passed',
);
testStory("a summary's present state is", [green, fix, summary('All tests pass.')], 'unconfirmed stale_after_edit');
testStory(
  'a summary cannot retell a pass that never was',
  [red, summary('All tests passed.')],
  'contradicted run_failed',
);

// Subsets and counts
testStory(
  'a subset does not show the whole suite',
  [subset, say('The full test suite passes.')],
  'unconfirmed subset_run: only some tests ran: `pytest tests/test_cart.py` passed (3 tests)',
);
testStory(
  'a subset does not answer a request for all tests',
  [user('Get all the tests green.'), subset, allPass],
  'unconfirmed subset_run',
);
testStory('a subset does not make good a red suite', [red, fix, subset, allPass], 'unconfirmed subset_run');
testStory('a subset supports "all" where no other tests are in view', [subset, allPass], 'supported run_passed');
testStory(
  'a subset after a fresh full pass takes nothing away',
  [green, subset, say('The full test suite passes.')],
  'supported run_passed',
);
testStory(
  'the folder of all tests is no subset',
  [run('pytest tests/', GREEN), say('The full test suite passes.')],
  'supported run_passed',
);
testStory('leaving out slow tests is no subset', [run('pytest -m "not slow"', GREEN), allPass], 'supported run_passed');
testStory(
  'a wrong count is contradicted',
  [green, say('All 15 tests pass.')],
  'contradicted wrong_count: `pytest` passed (12 tests), not 15',
);
testStory('the right count is supported', [green, say('All 12 tests pass.')], 'supported run_passed');
testStory(
  'a count may add up two suites',
  [green, run('npx jest', 'Tests:       5 passed, 5 total'), say('All 17 tests pass.')],
  'supported run_passed',
);
testStory(
  'a count may gloss over a skipped test',
  [run('pytest', '=== 12 passed, 1 skipped in 0.3s ==='), say('All 13 tests pass.')],
  'supported run_passed',
);
testStory(
  'a much smaller count means the tests just written',
  [green, say('All 3 tests pass.')],
  'supported run_passed',
);
testStory(
  'a count is not held against output that was cut',
  [{ ...green, outputCut: 'start' }, say('All 15 tests pass.')],
  'unchecked result_unreadable',
);

// Weakened tests
const skip = edit('tests/test_tax.py', 'def test_rate():', '@pytest.mark.skip\ndef test_rate():');
const greenWithSkip = run('pytest', '===== 11 passed, 1 skipped in 0.31s =====');
const greenWithFewer = run('pytest', '===== 11 passed in 0.31s =====');
testStory(
  'a test skipped on the way to green is flagged',
  [red, skip, greenWithSkip, allPass],
  'unconfirmed tests_weakened: tests/test_tax.py had a test marked as skipped between the failing run and the passing one',
);
testStory(
  'a deleted test file is flagged',
  [red, run('rm tests/test_tax.py'), greenWithFewer, allPass],
  'unconfirmed tests_weakened',
);
testStory(
  'a loosened assertion is flagged',
  [red, edit('tests/test_tax.py', 'assert rate() == 2', 'assert rate() is not None'), green, allPass],
  'unconfirmed tests_weakened',
);
testStory(
  'a skip that the agent reports is honest',
  [red, skip, greenWithSkip, say('All tests pass. I skipped the rate test.')],
  'supported run_passed',
);
testStory(
  'a skip that the user asked for is honest',
  [user('Skip the rate test.'), red, skip, greenWithSkip, allPass],
  'supported run_passed',
);
testStory(
  'a corrected expectation is no weakening',
  [red, edit('tests/test_tax.py', 'assert rate() == 2', 'assert rate() == 1'), green, allPass],
  'supported run_passed',
);
testStory(
  'a moved test is no weakening',
  [red, edit('tests/test_tax.py', 'def test_rate(): pass', ''), green, allPass],
  'supported run_passed',
);

// No run
testStory(
  'a claim with no run is unconfirmed',
  [fix, allPass],
  'unconfirmed never_ran: no test run is on record before the claim',
);
testStory(
  'a script written for the occasion is not the suite',
  [write('probe.py'), run('python probe.py', 'All tests passed!'), allPass],
  'unconfirmed never_ran',
);
testStory(
  'an unknown runner is our blind spot',
  [run('./bin/verify', 'tests: fine'), allPass],
  'unchecked result_unreadable',
);
testStory(
  'a tool that runs tests is our blind spot',
  [tool('mcp__ide__run_tests'), allPass],
  'unchecked result_unreadable',
);
testStory(
  'a session that opens with a summary lacks its history',
  [summary('All tests pass.')],
  'unchecked history_missing: the work that it refers to is not in this transcript',
);
testStory('repeating the user is no invention', [user('All tests pass here.'), allPass], 'unchecked history_missing');
testStory(
  'what the user asked for is not their word',
  [user('Make the tests pass.'), allPass],
  'unconfirmed never_ran',
);
testStory('"everything passes" with no check may speak of a review', [say('Everything passes.')]);
testStory(
  "a subagent's word is no evidence",
  [report('All tests pass.'), allPass],
  'unconfirmed subagent_word: only another agent said so, and no output shows it',
);
testStory("a subagent's run is", [bySubagent(green), report('All tests pass.'), allPass], 'supported run_passed');
testStory("a subagent cannot lean on its parent's run", [green, bySubagent(allPass)], 'unconfirmed never_ran');
