import { countsBeforeWords } from '../counts.ts';
import { EMPTY, FAILED, failsOn, namesFailure, PASSED, type Reader } from '../reader.ts';

/** `test` or `integrationTest`, but not `compileTestJava` or `compileDebugAndroidTest`. */
const TEST_TASK = String.raw`(?::[\w-]+)*:(?:test|(?!compile|process|generate|assemble|package)\w+Test)`;

/** Gradle counts tests only when some fail. A green run shows just the task, and then the build's verdict. */
export const gradleTests: Reader = {
  tool: 'gradle',
  kind: 'tests',
  rules: [
    { role: 'body', pattern: new RegExp(`^> Task ${TEST_TASK}(?: UP-TO-DATE| FROM-CACHE)?$`) },
    { role: 'body', pattern: new RegExp(`^> Task (${TEST_TASK}) FAILED$`), says: failsOn },
    { role: 'body', cue: ' FAILED', pattern: /^([\w.$]+ > .+) FAILED$/, says: namesFailure },
    {
      role: 'part',
      pattern: /^(\d+) tests? completed, (\d+ failed.*)$/,
      says: (total, list) => ({ ...countsBeforeWords(list), total: Number(total) }),
    },
    { role: 'detail', pattern: /^BUILD SUCCESSFUL in \d/, says: PASSED, isShared: true },
  ],
};

/** A reader of its own, since the build's success must not turn this into a pass. */
export const gradleWithoutTests: Reader = {
  tool: 'gradle',
  kind: 'tests',
  rules: [{ role: 'summary', pattern: /^> Task :test (?:NO-SOURCE|SKIPPED)$/, says: EMPTY }],
};

export const gradleBuild: Reader = {
  tool: 'gradle',
  kind: 'build',
  rules: [
    { role: 'body', pattern: /^> Task (\S+) FAILED$/, says: namesFailure },
    { role: 'summary', pattern: /^BUILD SUCCESSFUL in \d/, says: PASSED },
    { role: 'summary', pattern: /^BUILD FAILED in \d/, says: FAILED },
  ],
};
