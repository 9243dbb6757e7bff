import { EMPTY, FAILED, namesFailure, PASSED, type Reader, type Statement } from '../reader.ts';

/** XCTest repeats its figures for each enclosing suite and counts assertions as failures, so they are not summed. */
export const swiftTest: Reader = {
  tool: 'swift',
  kind: 'tests',
  rules: [
    { role: 'body', pattern: /^Test Case '[^']+' (?:started|passed)\b/ },
    { role: 'body', pattern: /^Test Case '([^']+)' failed /, says: namesFailure },
    {
      role: 'part',
      pattern: /^Executed (\d+) tests?, with (?:(\d+) tests? skipped and )?(\d+) failures? \(\d+ unexpected\) in /,
      says: (total, skipped, failures) => (failures === '0' ? passes(Number(total) - Number(skipped)) : FAILED),
    },
    {
      role: 'part',
      pattern: /^(?:\S{1,2} +)?Test run with (\d+) tests? (?:in \d+ suites? )?(passed|failed) after /,
      says: (total, outcome) => (outcome === 'passed' ? passes(Number(total)) : FAILED),
    },
  ],
};

function passes(count: number): Statement {
  return count > 0 ? { ...PASSED, subtotal: count } : EMPTY;
}
