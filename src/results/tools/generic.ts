import { countsAfterWords, countsBeforeWords, sumCounts } from '../counts.ts';
import type { Reader, Statement } from '../reader.ts';
import type { TestCounts } from '../types.ts';

/** A rule of equals signs or a check mark, but nothing that starts a comment, a quote, a list item or a diff line. */
const ORNAMENT = String.raw`(?:={1,40}|-{3,40}|[^\x00-\x7f]{1,40})`;
const HEADING = '(?:(?:Test |Final )?(?:[Rr]esults?|[Ss]ummary)|RESULTS?|SUMMARY|Tests?|TESTS|Total|Done|OK|PASS|FAIL)';
const REMARK = String.raw`(?: (?:in |\()[\d.]+ ?m?s\)?| \([\d.]+%\)| \(\d+ total\)| \(?out of \d+(?: tests)?\)?)`;
const SEPARATOR = ' ?[,;|/] ?';

const OTHER_COUNT = String.raw`\d+ (?:tests? )?(?:failed|skipped|total|errors?|pending|tests?)`;
const PASSED_COUNT = String.raw`\d+ (?:tests? )?passed`;
const OTHER_PAIR = String.raw`(?:Failed|Skipped|Total|FAIL|failed|skipped|total)[:=] ?\d+`;
const PASSED_PAIR = String.raw`(?:Passed|PASS|passed)[:=] ?\d+`;

/** The summaries of home-made test runners. The figures must fill the line, so that prose and logs stay out. */
export const generic: Reader = {
  tool: 'generic',
  kind: 'tests',
  rules: [
    { role: 'summary', pattern: listOf(PASSED_COUNT, OTHER_COUNT, SEPARATOR), says: readList },
    { role: 'summary', pattern: listOf(PASSED_PAIR, OTHER_PAIR, `(?:${SEPARATOR}| {1,4})`), says: readPairs },
    { role: 'summary', pattern: wholeLine(String.raw`(?:All )?(\d+ tests? passed)`), says: countsBeforeWords },
    {
      role: 'summary',
      pattern: wholeLine(String.raw`(\d+)(?: ?/ ?| of | out of )(\d+) (?:tests? |cases )?pass(?:ed|ing)`),
      says: readFraction,
    },
  ],
};

/** The passes and at least one other figure, in any order. */
function listOf(passed: string, other: string, separator: string): RegExp {
  const before = `(?:${other}${separator})`;
  const after = `(?:${separator}${other})`;
  return wholeLine(`(${passed}${after}{1,3}|${before}{1,3}${passed}${after}{0,3})`);
}

function wholeLine(figures: string): RegExp {
  return new RegExp(`^(?:${ORNAMENT} ?)?(?:${HEADING}[:.]? {1,8})?${figures}[.!]?${REMARK}?(?: ?${ORNAMENT})?$`);
}

function readList(list: string): Statement {
  return againstTotal(countsBeforeWords(list).counts, /\b(\d+) (?:total|tests?\b(?! [a-z]))/.exec(list)?.[1]);
}

function readPairs(list: string): Statement {
  return againstTotal(countsAfterWords(list).counts, /total[:=] ?(\d+)/i.exec(list)?.[1]);
}

function readFraction(passed: string, total: string): Statement {
  return againstTotal(sumCounts([{ passed: Number(passed) }]), total);
}

/** A test that neither passed nor was skipped has failed, whether or not the line says so. */
function againstTotal(counts: TestCounts, total = '0'): Statement {
  return { counts: { ...counts, failed: Math.max(counts.failed, Number(total) - counts.passed - counts.skipped) } };
}
