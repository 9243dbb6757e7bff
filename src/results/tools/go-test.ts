import { EMPTY, FAILED, failsOn, PASSED, type Reader, type Statement } from '../reader.ts';
import type { ToolResult } from '../types.ts';

export const goTest: Reader = {
  tool: 'go',
  kind: 'tests',
  rules: [
    { role: 'body', pattern: /^=== RUN {3}\S/ },
    { role: 'body', pattern: /^--- (?:PASS|SKIP): \S+ \([\d.]+s\)$/ },
    { role: 'body', pattern: /^--- FAIL: (\S+) \([\d.]+s\)$/, says: failsOn },
    { role: 'body', pattern: /^panic: test timed out after /, says: FAILED },
    { role: 'part', pattern: /^ok\s+(\S+)\s+(?:\d+\.\d{3}s|\(cached\))(.*)$/, says: readPassedPackage },
    { role: 'part', pattern: /^\?\s+(\S+)\s+\[no test files\]$/, says: (part) => ({ ...EMPTY, part }) },
    {
      role: 'part',
      pattern: /^FAIL\s+(\S+)\s+(?:\d+\.\d{3}s|\[(?:build|setup) failed\])$/,
      says: (part) => ({ ...FAILED, part, failure: part }),
    },
    { role: 'trailer', pattern: /^PASS$/, says: PASSED },
    { role: 'detail', pattern: /^FAIL$/, says: FAILED },
  ],
  tally,
};

function readPassedPackage(part: string, notes: string): Statement {
  return { ...(notes.includes('[no tests to run]') ? EMPTY : PASSED), part };
}

/** Go prints no totals. People count packages, top-level tests, or tests with their subtests. */
function tally(lines: string[]): Pick<ToolResult, 'counts' | 'subtotals'> {
  const count = (pattern: RegExp): number => lines.filter((line) => pattern.test(line)).length;
  const passed = count(/^--- PASS: [^/ ]+ /);
  const failed = count(/^--- FAIL: [^/ ]+ /);
  const skipped = count(/^--- SKIP: [^/ ]+ /);
  const started = count(/^=== RUN {3}[^/]+$/);
  const subtotals = [...new Set([count(/^ok\s/), passed, count(/^--- PASS: /), count(/^--- PASS: \S+\//)])].filter(
    Boolean,
  );

  // Lines that were cut off or filtered out would make a count that is too low.
  const seemsWhole = /^=== RUN {3}[^/]+$/.test(lines[0] ?? '') && started === passed + failed + skipped;
  return {
    ...(seemsWhole && { counts: { passed, failed, skipped, deselected: 0 } }),
    ...(subtotals.length > 0 && { subtotals }),
  };
}
