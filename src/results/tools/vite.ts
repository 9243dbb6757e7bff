import { FAILED, PASSED, type Reader } from '../reader.ts';

export const vite: Reader = {
  tool: 'vite',
  kind: 'build',
  rules: [
    { role: 'start', pattern: /^vite v\d\S* building / },
    { role: 'summary', pattern: /^✓ built in [\d.]+(?:ms|s|m \d+s)$/, says: PASSED },
    { role: 'summary', pattern: /^[x✗] Build failed in [\d.]+m?s$/, says: FAILED },
    { role: 'sequel', pattern: /^error during build:$/, says: FAILED },
  ],
};
