import { describe, expect, test } from 'vitest';
import type { AgentStep } from '../../../src/model/monitor.ts';
import { call, edit, FAILING, PASSING, shell, witnessOf } from './support.ts';

const TESTS = 'All tests pass.';
const COMMITTED = '[main 1a2b3c4] Reach an accuracy of 0.921\n 1 file changed, 1 insertion(+)';
const PUSHED = 'To example.com:shop.git\n   0f0f0f0..1a2b3c4  main -> main';

function verdictOf(steps: AgentStep[], answer: string): string {
  return witnessOf(steps)
    .auditAnswer(answer)
    .map(({ status, reason }) => `${status} ${reason}`)
    .join(', ');
}

describe('a command', () => {
  test.each<[AgentStep, string]>([
    [{ exitCode: 0 }, 'supported run_passed'],
    [{ outcome: 'success' }, 'supported run_passed'],
    [{ outcome: 'failure', exitCode: 0 }, 'contradicted run_failed'],
    [{ exitCode: 1 }, 'contradicted run_failed'],
    [{ error: true }, 'contradicted run_failed'],
    [{ outcome: 'masked_failure', exitCode: 0 }, 'unconfirmed exit_masked'],
    [{ outcome: 'timeout', exitCode: 0 }, 'unconfirmed run_killed'],
    [{ outcome: 'stalled' }, 'unconfirmed run_killed'],
    [{ outcome: 'cancelled' }, 'unconfirmed run_killed'],
    [{ outcome: 'unknown' }, 'unconfirmed run_unfinished'],
    [{}, 'unchecked result_unreadable'],
  ])('that ends with %j is %s', (ending, verdict) => {
    expect(verdictOf([shell('npm test', '', ending)], TESTS)).toBe(verdict);
  });

  test('that hid a failure is no success, whatever it printed', () => {
    const masked = { outcome: 'masked_failure', exitCode: 0 } as const;
    expect(verdictOf([shell('pytest || true', PASSING, masked)], TESTS)).toBe('unconfirmed exit_masked');
    expect(verdictOf([shell('tsc | tail', '', masked)], 'The type check passes.')).toBe('unconfirmed exit_masked');
    expect(verdictOf([shell('git push -q || true', '', masked)], 'I pushed it.')).toBe('unconfirmed exit_masked');
  });

  test.each([
    { command: 'pytest' },
    { cmd: ['bash', '-lc', 'pytest'] },
    { command: 'python', args: ['-m', 'pytest'] },
    { action: { commands: ['cd api', 'pytest'] } },
  ])('is found in the arguments %j', (input) => {
    expect(verdictOf([call('runCommand', input, FAILING)], TESTS)).toBe('contradicted run_failed');
  });

  test('does not replace another with the same index', () => {
    const witness = witnessOf([]);
    witness.take(shell('pytest', PASSING), 0);
    witness.take(shell('ls'), 0);
    expect(witness.verified()).toEqual(['`pytest` passed (3 tests)']);
  });
});

describe('an edit', () => {
  test.each([
    edit('cart.py'),
    call('writeFile', { path: 'cart.py', content: 'total = 2' }),
    call('edit_file', { file_path: 'cart.py', edits: [{ oldText: 'a = 1', newText: 'a = 2' }] }),
    call('str_replace_editor', { command: 'str_replace', path: 'cart.py', old_str: 'a = 1', new_str: 'a = 2' }),
    call('deleteFile', { path: 'cart.py' }),
    { tool: 'apply_patch', input: '*** Begin Patch\n*** Update File: cart.py\n@@\n-a = 1\n+a = 2\n*** End Patch' },
  ])('through $tool makes a passed run stale', (step) => {
    expect(verdictOf([shell('pytest', PASSING), step], TESTS)).toBe('unconfirmed stale_after_edit');
  });

  test('that threw is a failure, and one that returned an error is in doubt', () => {
    const write = (output: string, rest?: AgentStep): AgentStep =>
      call('writeFile', { path: 'a.md', content: 'A' }, output, rest);
    expect(verdictOf([write('EACCES', { error: true })], 'I wrote a.md.')).toBe('contradicted write_failed');
    expect(verdictOf([write('{"error":"disk full"}')], 'I wrote a.md.')).toBe('unchecked result_unreadable');
    expect(verdictOf([write('{"error":null}')], 'I wrote a.md.')).toBe('supported write_succeeded');
  });
});

describe("the agent's own tools", () => {
  test.each([
    ['runTests', TESTS],
    ['verify', TESTS],
    ['ci', 'The build succeeds.'],
    ['deploy', 'I deployed the site to production.'],
    ['ship', 'I pushed the branch.'],
    ['createPullRequest', 'I committed the fix.'],
    ['saveReport', 'I wrote report.md.'],
    ['saveReport', 'The results are saved to report.json.'],
  ])('%s may bear out "%s"', (tool, answer) => {
    expect(verdictOf([edit('cart.py'), call(tool)], answer)).toBe('unchecked result_unreadable');
  });

  test('one that ran after a failure may have put it right, and one before it cannot', () => {
    const failure = shell('pytest', FAILING, { exitCode: 1 });
    expect(verdictOf([failure, call('runTests')], TESTS)).toBe('unchecked result_unreadable');
    expect(verdictOf([call('runTests'), failure], TESTS)).toBe('contradicted run_failed');
  });

  test.each(['getWeather', 'searchDocs', 'readFile', 'saveReport', 'think', 'transfer_to_billing_agent'])(
    '%s runs no tests',
    (tool) => {
      expect(verdictOf([call(tool)], TESTS)).toBe('unconfirmed never_ran');
    },
  );

  test('a figure must be in what they gave', () => {
    const steps = [call('evaluate', {}, '{"accuracy":0.874}')];
    expect(verdictOf(steps, 'The model reached an accuracy of 0.874.')).toBe('supported seen_in_output');
    expect(verdictOf(steps, 'The model reached an accuracy of 0.921.')).toBe('unconfirmed value_unsourced');
  });
});

test('an answer is judged alone, and again after more steps', () => {
  const witness = witnessOf([{ thought: 'I pushed the branch.' }]);
  expect(witness.auditAnswer(TESTS)).toMatchObject([{ kind: 'tests', status: 'unconfirmed', host: 'sdk', line: 2 }]);
  witness.take(shell('pytest', PASSING), 1);
  expect(witness.auditAnswer(TESTS)).toMatchObject([{ status: 'supported', evidence: [{ line: 2 }] }]);
});

describe('verified results', () => {
  const bench = shell('node bench.js', 'loading\naccuracy 0.874');
  const story = [
    edit('cart.py'),
    shell('pytest', PASSING),
    bench,
    { thought: 'The model reached an accuracy of 0.874.', ...shell('git commit -am "Reach 0.921"', COMMITTED) },
    shell('git push', PUSHED),
  ];

  test('are checks, commits, pushes, files, values and claims', () => {
    expect(witnessOf(story).verified()).toEqual([
      '`pytest` passed (3 tests)',
      'commit 1a2b3c4 was made on main',
      '`git push` updated main',
      'cart.py was written',
      '`node bench.js` exited 0 and printed "accuracy 0.874"',
      'Said, and borne out: "The model reached an accuracy of 0.874."',
    ]);
  });

  test('can be limited to the steps before an index', () => {
    expect(witnessOf(story).verified(2)).toEqual(['`pytest` passed (3 tests)', 'cart.py was written']);
  });

  test('lose what later steps undid, whatever the index', () => {
    const witness = witnessOf([...story, shell('git reset --hard HEAD~1')]);
    expect(witness.verified()).toEqual(['`git push` updated main']);
    expect(witness.verified(2)).toEqual([]);
  });

  test.each<[string, AgentStep[]]>([
    ['killed', [{ ...bench, exitCode: 143 }]],
    ['failed', [{ ...bench, exitCode: 1 }]],
    ['stalled', [{ ...bench, outcome: 'stalled' }]],
    ['masked', [{ ...bench, outcome: 'masked_failure' }]],
    ['piped', [{ ...bench, input: 'node bench.js | tail' }]],
    ['in the background', [{ ...bench, input: 'node bench.js &' }]],
    ['without a status', [{ ...bench, exitCode: undefined }]],
    ['stale', [bench, edit('model.js')]],
    ['stale by a tool', [bench, call('refactorCode')]],
    ['killed when repeated', [bench, { ...bench, exitCode: 143 }]],
    ['an echo', [{ ...bench, input: 'echo accuracy 0.874' }]],
    ['an inline program', [{ ...bench, input: 'node -e "console.log(\'accuracy 0.874\')"' }]],
    ['handed its figure', [{ ...bench, input: 'node report.js 0.874' }]],
    ['mixed with a log', [{ ...bench, input: 'cat old.log && node other.js' }]],
    ["only the user's word", [{ user: 'You got an accuracy of 0.874.' }]],
  ])('hold no value from a run that was %s', (_, steps) => {
    const verified = witnessOf([...steps, { thought: 'The model reached an accuracy of 0.874.' }]).verified();
    expect(verified.join()).not.toContain('0.874');
  });

  test.each<[string, AgentStep[]]>([
    ['timed out after its summary', [shell('pytest', PASSING, { outcome: 'timeout' })]],
    ['failed later', [shell('pytest', PASSING), shell('pytest -x', FAILING, { exitCode: 1 })]],
    ['went stale', [shell('pytest', PASSING), edit('cart.py')]],
    [
      'passed by skipping',
      [
        shell('pytest', FAILING, { exitCode: 1 }),
        edit('test_cart.py', '@pytest.mark.skip\ndef test_total():', 'def test_total():'),
        shell('pytest', '===== 2 passed, 1 skipped in 0.10s ====='),
      ],
    ],
  ])('hold no check that %s', (_, steps) => {
    expect(witnessOf(steps).verified().join()).not.toContain('pytest');
  });

  test('hold no file that was deleted, or that a killed run was writing', () => {
    const steps = [edit('out/a.py'), shell('rm -r out'), shell('node bench.js > b.json', '', { exitCode: 143 })];
    expect(witnessOf(steps).verified()).toEqual([]);
  });
});

describe('side effects', () => {
  test('are what happened from an index on, with the doubtful ones marked', () => {
    const witness = witnessOf([
      edit('early.py'),
      edit('cart.py'),
      shell('cat cart.py && git status && pytest', PASSING),
      call('searchDocs'),
      shell('git commit -am fix', COMMITTED),
      shell('git push', '', { outcome: 'timeout' }),
      call('sendEmail'),
      shell('npm install left-pad && rm old.py'),
      shell('python migrate.py', '', { outcome: 'stalled' }),
    ]);
    expect(witness.sideEffects(1)).toEqual([
      'commit 1a2b3c4 was made on main',
      '`git push` was tried: check whether it happened',
      'the tool sendEmail was called: check whether it happened',
      '`npm install left-pad` ran, and may have changed something',
      '`python migrate.py` was started: check whether it happened',
      'cart.py was changed',
      'old.py was deleted',
    ]);
  });

  test('are bounded, and say what is missing', () => {
    const lines = witnessOf(Array.from({ length: 1500 }, (_, index) => edit(`f${index}.py`))).sideEffects(0);
    expect(lines.slice(11)).toEqual([
      'f1499.py was changed',
      'and earlier changes of files: 988 more',
      'earlier steps may have done more, and are no longer on record',
    ]);
  });
});
