import { countsBeforeWords } from '../counts.ts';
import { EMPTY, FAILED, namesFailure, PASSED, type Reader } from '../reader.ts';

/** Gradle counts tests only when some fail. A green run shows just the task, and then the build's verdict. */
export const gradleTests: Reader = {
  tool: 'gradle',
  kind: 'tests',
  rules: [
    { role: 'body', pattern: /^([\w.$]+ > .+) FAILED$/, says: namesFailure },
    {
      role: 'part',
      pattern: /^(\d+) tests? completed, (\d+ failed.*)$/,
      says: (total, list) => ({ ...countsBeforeWords(list), total: Number(total) }),
    },
    {
      role: 'part',
      pattern: /^> Task ((?::[\w-]+)*:(?:test|\w+Test))(?<!:(?:compile|process|generate)\w+) FAILED$/,
      says: (task) => ({ ...FAILED, failure: task }),
    },
    { role: 'part', pattern: /^> Task (?::[\w-]+)*:test (?:NO-SOURCE|SKIPPED)$/, says: EMPTY },
    { role: 'part', pattern: /^> No tests found for given includes/, says: EMPTY },
  ],
};

export const gradleBuild: Reader = {
  tool: 'gradle',
  kind: 'build',
  rules: [
    { role: 'body', pattern: /^> Task (\S+) FAILED$/, says: namesFailure },
    {
      role: 'summary',
      pattern: /^BUILD (SUCCESSFUL|FAILED) in \d/,
      says: (word) => (word === 'SUCCESSFUL' ? PASSED : FAILED),
    },
  ],
};
