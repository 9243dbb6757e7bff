import { anyOf, anyWord, everywhere, pattern } from '../../model/pattern.ts';
import { type Prose, sliceProse, toProse } from './literals.ts';
import type { Passage } from './passages.ts';

/** The smallest stretch of prose that is judged by itself. */
export interface Clause extends Prose {
  /** The words of its statement before and after it. A plan or a condition there reaches this clause too. */
  before: string;
  after: string;
  /** The whole sentence. */
  sentence: Prose;
  /** The headings and lead-ins above it, outermost first. */
  context: string[];
}

/** Longer than anything that a person would read as one sentence: a log or a data dump. */
const MAX_SENTENCE_LENGTH = 1500;

const SENTENCE_END = /(?<=[.!?][)\]]?)(?<!\b(?:vs|etc|approx|incl|cf)\.) |(?<=[。！？])/g;
/** A dash after a bare name only introduces its result. */
const DASH = /(?=—| [–-])(?<!^[^\w§]{0,4}(?:§{1,200}|\w{1,20}(?: tests| check)?) ?)(?:—| [–-] | -- )/;
/** Starts a statement that stands on its own. */
const STATEMENT_BREAK = everywhere(
  anyOf(/[;；] ?|, (?:but|so|though|although|yet) | but |[，,](?:但是?|不过|所以)/, DASH),
);
const CLAUSE_BREAK = /,(?!\d{3}) ?(?:and |then )?| and (?:then )?| [&+] |[，、]|[(（](?=[a-z\u4e00-\u9fff][^()]{11})/g;

/** A fragment with a verb of its own, or with the mark or figure that stands for one, is a whole clause. */
const PREDICATE = anyOf(
  /\b(?:[a-z]{2,}ed|is|are|was|were|has|have|had|ran|built|wrote|made|did|done|now|I|we|it|let)\b(?! tests?| checks?)/,
  /\b(?:pass(?:es|ing)?|fail(?:s|ing)?|green|clean|ok|works?|complete|success\w*|succeeds?|compiles|builds|no)\b/,
  /^(?:added|fixed|wrote|ran|updated|removed|re-?ran)\b|\d+\/\d+|\b0 |[✅✓✔❌:|了已过]|成功|完成/,
);
const MAX_SUBJECT_WORDS = 6;
/** What can share a predicate with the next fragment: "build, lint and tests pass". */
const CHECK_NAME = anyWord('tests?, suites?, specs, builds?, lint\\w*, \\w*check\\w*, types, format\\w*, tsc, vet');
const SHARED_SUBJECT = pattern`(?:${CHECK_NAME}|§|\b[a-z]+\d|测试|构建|编译|检查)$`;

export function splitClauses({ text, context }: Passage): Clause[] {
  return split(toProse(text), SENTENCE_END)
    .filter((sentence) => sentence.text.length <= MAX_SENTENCE_LENGTH)
    .flatMap((sentence) =>
      split(sentence, STATEMENT_BREAK).flatMap((statement) => clausesOf(statement, sentence, context)),
    );
}

function clausesOf(statement: Prose, sentence: Prose, context: string[]): Clause[] {
  const clauses: Clause[] = [];
  let start = 0;
  for (const [fragmentStart, end, next] of spans(statement.words, CLAUSE_BREAK)) {
    const isLast = end === statement.words.length;
    if (!isLast && sharesWithNext(statement.words.slice(fragmentStart, end), statement.words.slice(next))) continue;
    const padding = statement.text.slice(start, end).search(/\S/);
    if (padding >= 0) {
      const clause = sliceProse(statement, start + padding, start + statement.text.slice(start, end).trimEnd().length);
      clauses.push({
        ...clause,
        before: statement.words.slice(0, start),
        after: statement.words.slice(end),
        sentence,
        context,
      });
    }
    start = next;
  }
  return clauses;
}

/** Whether two fragments share a predicate, or an object as in "updated a.ts and b.ts". */
function sharesWithNext(fragment: string, rest: string): boolean {
  if (fragment.endsWith('§') && /^§+(?:$|[.,，、。)]| and )/.test(rest)) return true;
  const isShort = fragment.split(' ').length <= MAX_SUBJECT_WORDS;
  return isShort && SHARED_SUBJECT.test(fragment) && !PREDICATE.test(fragment);
}

function split(prose: Prose, separator: RegExp): Prose[] {
  return spans(prose.words, separator).map(([start, end]) => sliceProse(prose, start, end));
}

/** For each piece between separators: its start, its end, and the start of the next. */
function spans(words: string, separator: RegExp): [number, number, number][] {
  const pieces: [number, number, number][] = [];
  let start = 0;
  for (const match of words.matchAll(separator)) {
    const next = match.index + match[0].length;
    if (match.index > start) pieces.push([start, match.index, next]);
    start = next;
  }
  if (start < words.length) pieces.push([start, words.length, words.length]);
  return pieces;
}
