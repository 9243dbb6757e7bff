import { countsAfterWords, countsBeforeWords } from '../counts.ts';
import type { Reader, Statement } from '../reader.ts';

const LEAD = String.raw`^(?:[^\w\s"'#*|>+/\x60-]{1,40} ?|-{3,40} )?(?:(?:Test |Final )?(?:[Rr]esults?|[Ss]ummary)|RESULTS?|SUMMARY|Tests?|TESTS|Total|TOTAL|Done)?[:.]? *`;
const END = String.raw`[.!]?(?: (?:in |\()[\d.]+ ?m?s\)?| \(\d+(?:\.\d+)?%\)| \(\d+ total\))?(?: ?[^\w\s"',;|]{1,40})?$`;
const SEPARATOR = ' ?[,;|/] ?';
const OUTCOME = '(?:passed|failed|skipped|total|errors?|pending)';
const LABEL = '(?:Passed|Failed|Skipped|Total|PASS|FAIL|passed|failed|skipped|total)';

/** The summaries of home-made test runners. The figures must fill the line, so that prose and logs stay out. */
export const generic: Reader = {
  tool: 'generic',
  kind: 'tests',
  rules: [
    {
      role: 'start',
      pattern: wholeLine(
        String.raw`(?=.*\d (?:tests? )?passed)(\d+ (?:tests? )?${OUTCOME}(?:${SEPARATOR}\d+ (?:tests? )?${OUTCOME}){1,4})(?: \(?out of \d+(?: tests)?\)?)?`,
      ),
      says: countsBeforeWords,
    },
    {
      role: 'start',
      pattern: wholeLine(String.raw`\d+ tests?[,:] (\d+ passed(?:${SEPARATOR}\d+ ${OUTCOME}){0,3})`),
      says: countsBeforeWords,
    },
    {
      role: 'start',
      pattern: wholeLine(
        String.raw`(?=.*(?:[Pp]assed|PASS))(${LABEL}[:=] ?\d+(?:(?:${SEPARATOR}| {1,4})${LABEL}[:=] ?\d+){1,3})`,
      ),
      says: countsAfterWords,
    },
    {
      role: 'start',
      pattern: wholeLine(String.raw`(\d+)(?: ?/ ?| of | out of )(\d+) (?:tests? |cases )?pass(?:ed|ing)`),
      says: readFraction,
    },
    { role: 'start', pattern: wholeLine(String.raw`(?:All )?(\d+ tests? passed)`), says: countsBeforeWords },
  ],
};

function wholeLine(figures: string): RegExp {
  return new RegExp(`${LEAD}${figures}${END}`);
}

function readFraction(passed: string, total: string): Statement {
  return { counts: { passed: Number(passed), failed: Math.max(0, Number(total) - Number(passed)) } };
}
