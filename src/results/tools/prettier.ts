import { FAILED, namesFailure, PASSED, type Reader } from '../reader.ts';

export const prettier: Reader = {
  tool: 'prettier',
  kind: 'lint',
  rules: [
    { role: 'start', pattern: /^Checking formatting\.\.\.$/ },
    { role: 'detail', pattern: /^\[warn\] (\S+)$/, says: namesFailure },
    { role: 'summary', pattern: /^All matched files use Prettier code style!$/, says: PASSED },
    { role: 'summary', pattern: /^\[warn\] Code style issues fixed in /, says: PASSED },
    { role: 'summary', pattern: /^\[warn\] Code style issues found in /, says: FAILED },
    { role: 'summary', pattern: /^Error occurred when checking code style in /, says: FAILED },
  ],
};
