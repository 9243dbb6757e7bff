import { FAILED, namesFailure, PASSED, type Reader } from '../reader.ts';

export const mypy: Reader = {
  tool: 'mypy',
  kind: 'typecheck',
  rules: [
    { role: 'body', cue: ': error: ', pattern: /^([^\s:]+\.pyi?):\d+(?::\d+)?: error: /, says: namesFailure },
    { role: 'summary', pattern: /^Success: no issues found in \d+ source files?$/, says: PASSED },
    { role: 'summary', pattern: /^Found \d+ errors? in \d+ files? \(/, says: FAILED },
  ],
};
