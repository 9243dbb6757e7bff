import { FAILED, failsOnErrors, namesFailure, PASSED, type Reader } from '../reader.ts';

export const ruff: Reader = {
  tool: 'ruff',
  kind: 'lint',
  rules: [
    { role: 'body', cue: '.py', pattern: /^([^\s:]+\.pyi?):\d+:\d+: [A-Z]{1,5}\d{3,4} /, says: namesFailure },
    { role: 'body', pattern: /^Would reformat: (\S+)$/, says: namesFailure },
    { role: 'summary', pattern: /^All checks passed!$/, says: PASSED },
    { role: 'summary', pattern: /^Found \d+ errors? \(\d+ fixed, (\d+) remaining\)\.$/, says: failsOnErrors },
    { role: 'summary', pattern: /^Found [1-9]\d* errors?\.$/, says: FAILED },
    { role: 'sequel', pattern: /^\[\*\] \d+ fixable with the `--fix` option/, says: FAILED },
    { role: 'summary', pattern: /^\d+ files? would be reformatted/, says: FAILED },
    { role: 'summary', pattern: /^\d+ files? already formatted$/, says: PASSED },
  ],
};
