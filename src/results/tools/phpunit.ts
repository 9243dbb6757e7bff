import { countsAfterWords, countsBeforeWords } from '../counts.ts';
import { EMPTY, FAILED, type Reader } from '../reader.ts';

export const phpunit: Reader = {
  tool: 'phpunit',
  kind: 'tests',
  rules: [
    { role: 'start', pattern: /^PHPUnit \d+\.\d+\S* by Sebastian Bergmann/ },
    { role: 'body', pattern: /^There (?:was 1|were \d+) (?:failure|error)s?:$/, says: FAILED },
    {
      role: 'summary',
      pattern: /^OK \((\d+) tests?, \d+ assertions?\)$/,
      says: (passed) => ({ counts: { passed: Number(passed) } }),
    },
    {
      role: 'summary',
      pattern: /^Tests: (\d+), Assertions: \d+(.*)\.$/,
      says: (total, list) => ({ ...countsAfterWords(list), total: Number(total) }),
    },
    // Pest and `artisan test` run PHPUnit, and print this in place of its summary.
    { role: 'summary', pattern: /^Tests: +((?:\d+ [a-z]+,? )+)\(\d+ assertions?\)$/, says: countsBeforeWords },
    { role: 'summary', pattern: /^No tests executed!$/, says: EMPTY },
  ],
};
