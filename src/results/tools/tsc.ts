import { FAILED, failsOnErrors, namesFailure, type Reader } from '../reader.ts';

/** A clean run prints nothing, except in watch mode. */
export const tsc: Reader = {
  tool: 'tsc',
  kind: 'typecheck',
  rules: [
    {
      role: 'body',
      cue: 'error TS',
      pattern: /^([^\s:]+\.\w+)(?:\(\d+,\d+\):|:\d+:\d+ -) error TS\d+: /,
      says: namesFailure,
    },
    { role: 'body', pattern: /^error TS\d+: /, says: FAILED },
    { role: 'summary', pattern: /^Found \d+ errors? in (?:\d+ files\.$|the same file, |\S+:\d+$)/, says: FAILED },
    {
      role: 'summary',
      pattern: /^(?:[\d:]+(?: [AP]M)? - )?Found (\d+) errors?\. Watching for file changes\.$/,
      says: failsOnErrors,
    },
    { role: 'detail', pattern: /^Found [1-9]\d* errors?\.$/, says: FAILED },
  ],
};
