import { countsBeforeWords } from '../counts.ts';
import type { Reader } from '../reader.ts';

export const minitest: Reader = {
  tool: 'minitest',
  kind: 'tests',
  rules: [
    {
      role: 'summary',
      pattern: /^(\d+) (?:runs|tests), \d+ assertions, (\d+ failures, \d+ errors, \d+ skips)$/,
      says: (total, list) => ({ ...countsBeforeWords(list), total: Number(total) }),
    },
  ],
};
