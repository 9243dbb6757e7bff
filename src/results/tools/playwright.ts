import { countsBeforeWords, countsSkipped } from '../counts.ts';
import { EMPTY, FAILED, namesFailure, type Reader } from '../reader.ts';

export const playwright: Reader = {
  tool: 'playwright',
  kind: 'tests',
  rules: [
    { role: 'start', pattern: /^Running \d+ tests? using \d+ workers?/ },
    { role: 'body', pattern: /^✓ +\d+ (?:\[[^\]]+\] › )?\S+:\d+:\d+ › / },
    { role: 'body', pattern: /^✘ +\d+ (?:\[[^\]]+\] › )?(\S+):\d+:\d+ › /, says: namesFailure },
    { role: 'summary', pattern: /^(\d+ failed)$/, says: countsBeforeWords },
    { role: 'sequel', pattern: /^(\d+ passed) \([\d.]+(?:ms|s|m|h)\)$/, says: countsBeforeWords },
    { role: 'detail', pattern: /^(\d+) flaky$/, says: (flaky) => ({ counts: { passed: Number(flaky) } }) },
    {
      role: 'detail',
      pattern: /^(\d+) (?:skipped|did not run)$/,
      says: countsSkipped,
    },
    { role: 'detail', pattern: /^\d+ (?:interrupted|errors? (?:was|were) not a part of any test.*)$/, says: FAILED },
    { role: 'summary', pattern: /^Error: (?:Timed out waiting \d+ms|Process) from config\.webServer/, says: FAILED },
    { role: 'summary', pattern: /^Error: No tests found\.?$/, says: EMPTY },
  ],
};
