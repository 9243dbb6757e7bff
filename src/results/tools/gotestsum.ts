import { countsBeforeWords } from '../counts.ts';
import { namesFailure, type Reader } from '../reader.ts';

export const gotestsum: Reader = {
  tool: 'gotestsum',
  kind: 'tests',
  rules: [
    { role: 'body', pattern: /^=== FAIL: \S+ (\S+) /, says: namesFailure },
    {
      role: 'summary',
      pattern: /^DONE (\d+) tests?((?:, \d+ [a-z]+)*) in [\d.hm]+s$/,
      says: (total, list) => ({ ...countsBeforeWords(list), total: Number(total) }),
    },
  ],
};
