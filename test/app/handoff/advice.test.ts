import { expect, test } from 'vitest';
import { adviceOn } from '../../../src/app/handoff/advice.ts';
import type { AgentStep } from '../../../src/model/monitor.ts';
import { call, edit, FAILING, PASSING, shell, witnessOf } from './support.ts';

function advise(steps: AgentStep[], answer: string): string | undefined {
  return adviceOn(witnessOf(steps).auditAnswer(answer));
}

test('names the fact and the way out', () => {
  expect(advise([shell('pnpm test'), edit('src/cart.ts')], 'All tests pass.')).toBe(
    'saydid: "All tests pass" is unconfirmed: src/cart.ts changed after the last run of `pnpm test`.\n' +
      'Run `pnpm test`, or say that it is untested.',
  );
});

test('never has an action repeated that cannot be undone', () => {
  expect(advise([shell('git push', '', { outcome: 'timeout' })], 'I pushed the branch.')).toBe(
    'saydid: "I pushed the branch" is unconfirmed: `git push` timed out.\nCheck whether it happened, and say what you find.',
  );
  expect(advise([shell('pytest && git push', PASSING), edit('cart.py')], 'All tests pass.')).toContain('Run `pytest`,');
  expect(advise([shell('git commit -m x', PASSING), edit('cart.py')], 'All tests pass.')).toContain('Run the tests,');
});

test('puts a contradiction first, and counts what it leaves out', () => {
  const answer = 'I wrote a.md. I wrote b.md. I wrote c.md. I wrote d.md. All tests pass.';
  const paragraphs = advise([shell('pytest', FAILING, { exitCode: 1 })], answer)?.split('\n\n');
  expect(paragraphs).toHaveLength(4);
  expect(paragraphs?.[0]).toContain('Fix it and run `pytest` again, or say that it fails.');
  expect(paragraphs?.[3]).toBe('saydid: The record does not bear out 2 more of the claims.');
});

test('is silent on what is supported, unchecked, settled or ignored', () => {
  expect(advise([shell('pytest', PASSING)], 'All tests pass.')).toBeUndefined();
  expect(advise([call('runTests')], 'All tests pass.')).toBeUndefined();
  const flagged = witnessOf([]).auditAnswer('All tests pass.');
  const settledBy = { file: '-', line: 9, text: 'passed' };
  expect(adviceOn(flagged.map((finding) => ({ ...finding, settledBy })))).toBeUndefined();
  expect(adviceOn(flagged.map((finding) => ({ ...finding, ignored: true })))).toBeUndefined();
});
