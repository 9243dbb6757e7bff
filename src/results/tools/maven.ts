import { countsAfterWords } from '../counts.ts';
import { EMPTY, FAILED, failsOn, namesFailure, PASSED, type Reader, type Statement } from '../reader.ts';

/** It can come below the verdict, or be all that is left of the output. */
const COMPILER_ERROR = /^\[ERROR\] (\S+\.(?:java|kt)):\[\d+,\d+\] /;

/** Surefire prints a line for each class, with its time, and then a total for the module. */
export const mavenTests: Reader = {
  tool: 'maven',
  kind: 'tests',
  rules: [
    { role: 'body', pattern: /^(?:\[\w+\] )?Tests run: \d+, Failures: 0, Errors: 0, Skipped: \d+, Time elapsed/ },
    {
      role: 'body',
      pattern: /^(?:\[\w+\] )?Tests run: \d+, .*<<< (?:FAILURE|ERROR)!(?: -+ in (\S+))?/,
      says: namesFailure,
    },
    {
      role: 'part',
      pattern: /^(?:\[\w+\] )?Tests run: (\d+), (Failures: \d+, Errors: \d+, Skipped: \d+)(?:, Flakes: \d+)?$/,
      says: readModule,
    },
    { role: 'part', pattern: /^\[INFO\] (?:No tests to run|Tests are skipped)\.$/, says: EMPTY },
  ],
};

export const mavenBuild: Reader = {
  tool: 'maven',
  kind: 'build',
  rules: [
    { role: 'body', pattern: COMPILER_ERROR, says: namesFailure },
    {
      role: 'summary',
      pattern: /^(?:\[INFO\] )?BUILD (SUCCESS|FAILURE)$/,
      says: (word) => (word === 'SUCCESS' ? PASSED : FAILED),
    },
    { role: 'sequel', pattern: /^\[ERROR\] Failed to execute goal (\S+)/, says: failsOn },
    { role: 'detail', pattern: COMPILER_ERROR, says: namesFailure },
  ],
};

function readModule(total: string, list: string): Statement {
  const { counts } = countsAfterWords(list);
  return { counts, total: Number(total), subtotal: Math.max(0, Number(total) - counts.failed - counts.skipped) };
}
