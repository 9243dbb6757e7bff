import { EMPTY, FAILED, PASSED, type Reader } from '../reader.ts';

export const biome: Reader = {
  tool: 'biome',
  kind: 'lint',
  rules: [
    {
      role: 'summary',
      pattern: /^Checked (\d+) files? in \d+(?:\.\d+)?[mµ]?s\./,
      says: (files) => (files === '0' ? EMPTY : PASSED),
    },
    { role: 'trailer', pattern: /^Found [1-9]\d* errors?\.$/, says: FAILED },
    { role: 'sequel', pattern: /^[×✖] Some (?:errors|warnings) were emitted while /, says: FAILED },
  ],
};
