import { countsBeforeWords } from '../counts.ts';
import { EMPTY, FAILED, namesFailure, PASSED, type Reader, type Statement } from '../reader.ts';

export const pytest: Reader = {
  tool: 'pytest',
  kind: 'tests',
  rules: [
    { role: 'start', pattern: /^=+ test session starts =+$/ },
    { role: 'body', pattern: /^(?:FAILED|ERROR) (\S+\.py(?:::\S+)?)(?: - |$|(?<=\[\S*) )/, says: namesFailure },
    { role: 'body', pattern: /^([^\s:]+\.py::\S+) (?:FAILED|ERROR)\b/, says: namesFailure },
    { role: 'body', pattern: /^[^\s:]+\.py::\S+ (?:PASSED|SKIPPED|XFAIL)\b/ },
    { role: 'part', pattern: /^(?:\S+\.py )?([.sxXFE]+) +\[100%\]$/, says: readLastProgress },
    { role: 'body', pattern: /^(?:\S+\.py )?([.sxXFE]+) +\[ {1,2}\d+%\]$/, says: readProgress },
    { role: 'body', pattern: /^=+ (?:FAILURES|ERRORS) =+$/, says: { failure: '' } },
    {
      role: 'summary',
      pattern:
        /^(?:=+ )?((?:\d+ [a-z]+(?: passed| failed)?, )*\d+ (?:passed|failed|skipped|deselected|x(?:failed|passed)|errors?|warnings?|rerun|subtests passed)) in \d+\.\d+(?:s| seconds)(?: \([\d:]+\))?(?: =+)?$/,
      says: countsBeforeWords,
    },
    { role: 'summary', pattern: /^(?:=+ )?no tests ran in [\d.]+(?:s| seconds)/, says: EMPTY },
    { role: 'body', pattern: /^!+ (?:Interrupted: \d+ errors? during collection|KeyboardInterrupt) !+$/, says: FAILED },
    { role: 'body', pattern: /^FAIL Required test coverage of [\d.]+% not reached/, says: FAILED },
    { role: 'summary', pattern: /^(?:pytest: error: |ImportError while loading conftest )/, says: FAILED },
  ],
};

function readProgress(marks: string): Statement {
  return /[FE]/.test(marks) ? FAILED : {};
}

/** With `-qq`, or `-q` in both the settings and the command, the row that reaches 100% is the only verdict. */
function readLastProgress(marks: string): Statement {
  if (/[FE]/.test(marks)) return FAILED;
  return marks.includes('.') ? PASSED : {};
}
