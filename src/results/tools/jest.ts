import { countsBeforeWords } from '../counts.ts';
import { EMPTY, FAILED, PASSED, type Reader, type Statement } from '../reader.ts';

export const jest: Reader = {
  tool: 'jest',
  kind: 'tests',
  rules: [
    { role: 'body', pattern: /^PASS {1,3}(?:\S+ {1,2})?\S+\.[cm]?[jt]sx?(?: \(.*\))?$/ },
    {
      role: 'body',
      pattern: /^FAIL {1,3}(?:\S+ {1,2})?(\S+\.[cm]?[jt]sx?)(?: \(.*\))?$/,
      says: (file) => ({ ...FAILED, failure: file }),
    },
    { role: 'body', pattern: /^● Test suite failed to run$/, says: FAILED },
    { role: 'body', pattern: /^[Jj]est: (?:"[^"]+" c|C)overage (?:threshold )?for \w+ /, says: FAILED },
    { role: 'summary', pattern: /^Test Suites: +((?:\d+ \w+, )*)(?:\d+ of )?\d+ total$/, says: readSuites },
    { role: 'summary', pattern: /^Tests: +((?:\d+ \w+, )*)\d+ total$/, says: countsBeforeWords },
    { role: 'summary', pattern: /^No tests found(?:, exiting with code \d| related to files changed)/, says: EMPTY },
  ],
};

function readSuites(list: string): Statement {
  const { passed, failed } = countsBeforeWords(list).counts;
  if (failed > 0) return { ...FAILED, subtotal: passed };
  return passed > 0 ? { ...PASSED, subtotal: passed } : EMPTY;
}
