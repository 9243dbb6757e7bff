import { failsOnErrors, type Reader } from '../reader.ts';

export const oxlint: Reader = {
  tool: 'oxlint',
  kind: 'lint',
  rules: [{ role: 'summary', pattern: /^Found \d+ warnings? and (\d+) errors?\.$/, says: failsOnErrors }],
};
