import { FAILED, failsOnErrors, PASSED, type Reader } from '../reader.ts';

/** A clean run prints nothing. Warnings alone pass, unless there are more than `--max-warnings` allows. */
export const eslint: Reader = {
  tool: 'eslint',
  kind: 'lint',
  rules: [
    { role: 'body', pattern: /^\d+:\d+ +error {2,}\S/, says: FAILED },
    { role: 'summary', pattern: /^✖ \d+ problems? \((\d+) errors?, \d+ warnings?\)$/, says: failsOnErrors },
    { role: 'sequel', pattern: /^ESLint found too many warnings /, says: FAILED },
    { role: 'summary', pattern: /^Oops! Something went wrong! :\($/, says: FAILED },
    { role: 'summary', pattern: /^✔ No ESLint warnings or errors$/, says: PASSED },
  ],
};
