import { countsAfterWords } from '../counts.ts';
import { EMPTY, FAILED, namesFailure, PASSED, type Reader, type Statement } from '../reader.ts';

export const unittest: Reader = {
  tool: 'unittest',
  kind: 'tests',
  rules: [
    { role: 'body', pattern: /^test\w* \([\w.]+\) \.\.\. (?:ok|skipped .*)$/ },
    { role: 'body', pattern: /^(test\w*) \([\w.]+\) \.\.\. (?:FAIL|ERROR)$/, says: namesFailure },
    { role: 'body', pattern: /^(?:FAIL|ERROR): (test\w*) \([\w.]+\)/, says: namesFailure },
    { role: 'summary', pattern: /^Ran (\d+) tests? in \d+\.\d+s$/, says: readTotal },
    { role: 'trailer', pattern: /^OK(?: \((.+)\))?$/, says: readOutcome },
    { role: 'sequel', pattern: /^FAILED \(([a-z ]+=\d+.*)\)$/, says: (list) => ({ ...readOutcome(list), ...FAILED }) },
  ],
};

function readTotal(total: string): Statement {
  return total === '0' ? { ...EMPTY, total: 0 } : { total: Number(total) };
}

function readOutcome(list: string): Statement {
  return { ...PASSED, ...countsAfterWords(list.replace('expected failures', 'skipped')) };
}
