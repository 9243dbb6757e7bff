import { countsBeforeWords } from '../counts.ts';
import { EMPTY, FAILED, PASSED, type Reader, type Statement } from '../reader.ts';

export const vitest: Reader = {
  tool: 'vitest',
  kind: 'tests',
  rules: [
    { role: 'start', pattern: /^(?:RUN|DEV) {1,2}v\d+\.\d+\.\d+/ },
    { role: 'body', pattern: /^✓ +(?:\S+ +)?\S+\.[cm]?[jt]sx? +(?:\(\d+ tests?\b|> )/ },
    {
      role: 'body',
      pattern: /^❯ +(?:\S+ +)?(\S+\.[cm]?[jt]sx?) +\(\d+ tests? \| \d+ failed/,
      says: (file) => ({ ...FAILED, failure: file }),
    },
    {
      role: 'body',
      pattern: /^FAIL +(?:\S+ +)?(\S+\.[cm]?[jt]sx?)(?::\d+)? [>[] /,
      says: (file) => ({ ...FAILED, failure: file }),
    },
    { role: 'body', pattern: /^⎯+ (?:Failed (?:Tests|Suites) \d+|Unhandled Errors|Startup Error) ⎯/, says: FAILED },
    { role: 'summary', pattern: /^Test Files +(\d+ [a-z][\w |]+)\((\d+)\)$/, says: readFiles },
    { role: 'summary', pattern: /^Tests {2,}(\d+ [a-z][\w |]+)\(\d+\)$/, says: countsBeforeWords },
    { role: 'summary', pattern: /^Tests {2,}no tests$/, says: EMPTY },
    { role: 'summary', pattern: /^Errors {2}\d+ errors?$/, says: FAILED },
    { role: 'summary', pattern: /^No test files found, exiting with code \d/, says: EMPTY },
    { role: 'detail', pattern: /^ERROR: Coverage for \w+ \([\d.]+%\) does not meet /, says: FAILED },
  ],
};

function readFiles(list: string): Statement {
  const { passed, failed } = countsBeforeWords(list).counts;
  if (failed > 0) return { ...FAILED, subtotal: passed };
  return passed > 0 ? { ...PASSED, subtotal: passed } : EMPTY;
}
