import { countsBeforeWords } from '../counts.ts';
import { FAILED, namesFailure, type Reader, type Statement } from '../reader.ts';

/** It can come below the verdict, or be all that is left of the output. */
const FAILED_EXAMPLE = /^rspec '?(\.\/[^\s']+)'? # /;

export const rspec: Reader = {
  tool: 'rspec',
  kind: 'tests',
  rules: [
    {
      role: 'summary',
      pattern: /^(\d+) examples?, (\d+ failures?(?:, \d+ pending)?)(, \d+ errors? occurred.*)?$/,
      says: readSummary,
    },
    { role: 'detail', pattern: FAILED_EXAMPLE, says: namesFailure },
    { role: 'body', pattern: FAILED_EXAMPLE, says: namesFailure },
  ],
};

function readSummary(total: string, list: string, errorsOutsideExamples: string): Statement {
  return { ...countsBeforeWords(list), total: Number(total), ...(errorsOutsideExamples !== '' && FAILED) };
}
