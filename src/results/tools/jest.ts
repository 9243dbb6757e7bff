import { countsBeforeWords, countsFiles } from '../counts.ts';
import { EMPTY, FAILED, failsOn, type Reader } from '../reader.ts';

export const jest: Reader = {
  tool: 'jest',
  kind: 'tests',
  rules: [
    { role: 'body', pattern: /^PASS {1,3}(?:\S+ {1,2})?\S+\.[cm]?[jt]sx?(?: \(.*\))?$/ },
    {
      role: 'body',
      pattern: /^FAIL {1,3}(?:\S+ {1,2})?(\S+\.[cm]?[jt]sx?)(?: \(.*\))?$/,
      says: failsOn,
    },
    { role: 'body', pattern: /^● Test suite failed to run$/, says: FAILED },
    { role: 'body', pattern: /^[Jj]est: (?:"[^"]+" c|C)overage (?:threshold )?for \w+ /, says: FAILED },
    { role: 'summary', pattern: /^Test Suites: +((?:\d+ \w+, )*)(?:\d+ of )?\d+ total$/, says: countsFiles },
    { role: 'sequel', pattern: /^Tests: +((?:\d+ \w+, )*)\d+ total$/, says: countsBeforeWords },
    { role: 'summary', pattern: /^No tests found(?:, exiting with code \d| related to files changed)/, says: EMPTY },
  ],
};
