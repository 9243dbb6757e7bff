import { PASSED, type Reader } from '../reader.ts';

export const astro: Reader = {
  tool: 'astro',
  kind: 'build',
  rules: [
    { role: 'start', pattern: /^[\d:]{8} \[build\] output: "/ },
    { role: 'summary', pattern: /^[\d:]{8} \[build\] Complete!$/, says: PASSED },
  ],
};
