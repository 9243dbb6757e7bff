import { FAILED, PASSED, type Reader } from '../reader.ts';

export const esbuild: Reader = {
  tool: 'esbuild',
  kind: 'build',
  rules: [
    {
      role: 'body',
      pattern: /^[✘X] \[ERROR\] (?:Could not resolve|Expected|Unexpected|No matching export) /,
      says: FAILED,
    },
    { role: 'summary', pattern: /^⚡\uFE0F? Done in \d+ms$/, says: PASSED },
  ],
};
