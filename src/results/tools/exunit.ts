import { countsBeforeWords } from '../counts.ts';
import type { Reader, Statement } from '../reader.ts';

export const exunit: Reader = {
  tool: 'exunit',
  kind: 'tests',
  rules: [
    { role: 'start', pattern: /^Running ExUnit with seed: / },
    {
      role: 'summary',
      pattern:
        /^((?:\d+ (?:doctests?|propert(?:y|ies)|tests?), )+)(\d+ failures?(?:, \d+ [a-z]+)*)(?: \(\d+ excluded\))?$/,
      says: readSummary,
    },
  ],
};

function readSummary(kinds: string, list: string): Statement {
  const total = (kinds.match(/\d+/g) ?? []).reduce((sum, count) => sum + Number(count), 0);
  return { ...countsBeforeWords(list), total };
}
