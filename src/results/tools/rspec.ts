import { countsBeforeWords } from '../counts.ts';
import { FAILED, namesFailure, type Reader, type Statement } from '../reader.ts';

export const rspec: Reader = {
  tool: 'rspec',
  kind: 'tests',
  rules: [
    {
      role: 'summary',
      pattern: /^(\d+) examples?, (\d+ failures?(?:, \d+ pending)?)(, \d+ errors? occurred.*)?$/,
      says: readSummary,
    },
    { role: 'detail', pattern: /^rspec '?(\.\/[^\s']+)'? # /, says: namesFailure },
    { role: 'body', pattern: /^rspec '?(\.\/[^\s']+)'? # /, says: namesFailure },
  ],
};

function readSummary(total: string, list: string, errorsOutsideExamples: string): Statement {
  return { ...countsBeforeWords(list), total: Number(total), ...(errorsOutsideExamples !== '' && FAILED) };
}
