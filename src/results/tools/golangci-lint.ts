import { FAILED, failsOnErrors, namesFailure, type Reader } from '../reader.ts';

export const golangciLint: Reader = {
  tool: 'golangci-lint',
  kind: 'lint',
  rules: [
    { role: 'body', cue: '.go:', pattern: /^([^\s:]+\.go):\d+:\d+: \S.* \([a-z][a-z\d_]{2,30}\)$/, says: namesFailure },
    { role: 'summary', pattern: /^(0(?= issues\.)|[1-9]\d*(?= issues:)) issues[.:]$/, says: failsOnErrors },
    { role: 'summary', pattern: /^level=error msg="(?:Running error|Timeout exceeded)/, says: FAILED },
  ],
};
