import { countsBeforeWords } from '../counts.ts';
import { EMPTY, type Reader } from '../reader.ts';

export const mocha: Reader = {
  tool: 'mocha',
  kind: 'tests',
  rules: [
    { role: 'summary', pattern: /^(\d+ passing) \(\d+(?:ms|s|m|h)\)$/, says: countsBeforeWords },
    { role: 'sequel', pattern: /^(\d+ failing)$/, says: countsBeforeWords },
    { role: 'trailer', pattern: /^(\d+ pending)$/, says: countsBeforeWords },
    { role: 'summary', pattern: /^Error: No test files found/, says: EMPTY },
  ],
};
