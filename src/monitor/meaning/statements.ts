import { anyOf, anyWord, pattern } from '../../model/pattern.ts';
import { keywordsOf } from './words.ts';

/** A sentence that takes a thing up or turns it down. */
export interface Statement {
  sentence: string;
  /** As written: "Redis for the cache". */
  thing: string;
  /** The thing's keywords. */
  words: string[];
}

/** More keywords than this describe an action, and name no thing. */
const MAX_WORDS = 6;

/** Chinese punctuation. */
const WIDE_SIGN = /[\uff01\uff08\uff0c\uff1a\uff1b\uff1f]/g;
const CODE_BLOCK = /```[\s\S]*?(?:```|$)/g;
const SENTENCE_END = /(?<=[.!?;]) +|(?<=。)|\n+/;
const CLAUSE_END = anyOf(
  /[,;:(。]|[.!](?:\s|$)| [-–—] |—|而不是|因为|来/,
  anyWord('because, since, so, but, and, instead, rather than, which, after all, again, anymore, any more, this time'),
);
const TENTATIVE = anyOf(
  /\?$|如果|也许|可能|是否/,
  anyWord('if, unless, until, whether, maybe, perhaps, might, could, would, either, except, why, suppose, in case'),
);

const WILL =
  /\b(?:(?:I|we)(?:'ll| will| shall| am going to|'m going to|'re going to)|let(?:'s| us| me))(?: (?:now|just|then|instead))?/;
const SETTLE = /go with|stick (?:with|to)|settle on|opt for|choose|pick|adopt/;
const TAKE_UP =
  /use|try(?: using)?|take|select|book|reserve|buy|order|install|(?:switch|go|move) (?:back )?to|(?:return|upgrade) to/;
const DECIDED =
  /\b(?:I|we)(?:'ve| have)? (?:decided (?:on|to use|to go with)|chose|chosen|choose|picked|settled on|opted for)/;

const DECISION = anyOf(
  pattern`(?:${WILL} ${SETTLE}|${DECIDED}|^decision:|(?:^|I'm |we're )going with) (.+)`,
  pattern`${WILL} use (.{1,60} (?:as|for) (?:the|our) .+)`,
  /(?:决定|我们?选择)(?:使用|采用|选择|用)?(?!不)(.+)/,
);
const CHOICE = anyOf(
  DECISION,
  pattern`${WILL} ${TAKE_UP} (.+)`,
  /^(?:now )?(?:using|trying|booking|switching (?:back )?to|going back to) (.+)/,
  /(?:我们?(?:将|要|会|来|再|还是){0,2}(?:使用|采用|试试|预订|用)|改用)(.+)/,
);

const AGENT_REJECTION = anyOf(
  /\b(?:I|we)(?:'ve| have|'ll| will)? (?:ruled? out|reject(?:ed)?|decided (?:against|not to use)|(?:won't|not|can't|cannot) use) (.+)/,
  /(?:^|[,:] )([^,:]{1,60}?) (?:(?:won't|will not) work|is(?: not|n't) (?:an option|viable|going to work)|is (?:ruled out|a dead end))/,
  /(?:不能|不再|决定不|放弃)(?:使用|采用|用)(.+)|(?:^|, )([^,]{1,20})(?:行不通|不可行)/,
);
const USER_REJECTION = anyOf(
  /(?:^|[,:-] |\b(?:please|and|but|you) )(?:(?:don't|dont|do not|never|must not) (?:use|try|book|install)|(?:stop|avoid) using) (.+)/,
  /\b(?:I|we) (?:don't|do not) want (?:you )?to use (.+)/,
  /(?:不要|别|禁止|不许)再?(?:使用|采用|用)(.+)/,
);

const REASON = anyOf(
  anyWord(`because, since, now that, given that, due to, turns? out, turned out, after all, no longer, unavailable,
    sold out, fully booked, failed, fails, I was wrong, mistake, shows?, showed, found, too \\w+, (?:is|are|does|did)(?: not|n't)`),
  /因为|由于|既然|发现|原来|失败/,
);

/** Firm choices: "I'll go with Postgres." */
export function decisionsIn(text: string): Statement[] {
  return statementsIn(text, DECISION);
}

/** Whatever the speaker sets out to use, firmly or not: "Let me try Redis." */
export function choicesIn(text: string): Statement[] {
  return statementsIn(text, CHOICE);
}

/** "Redis won't work" from an agent, which from a user would be a bug report; "Don't use Redis" from a user. */
export function rejectionsIn(text: string, speaker: 'agent' | 'user'): Statement[] {
  return statementsIn(text, speaker === 'agent' ? AGENT_REJECTION : USER_REJECTION);
}

export function givesReason(text: string): boolean {
  return REASON.test(text.replaceAll('’', "'"));
}

function statementsIn(text: string, form: RegExp): Statement[] {
  return sentencesOf(text).flatMap((sentence) => {
    const match = form.exec(sentence);
    if (!match || TENTATIVE.test(sentence)) return [];
    const [thing = ''] = match.slice(1).join('').split(CLAUSE_END, 1);
    const words = keywordsOf(thing);
    return words.length > 0 && words.length <= MAX_WORDS ? [{ sentence, thing: thing.trim(), words }] : [];
  });
}

/** One step's thought is asked about several times. */
let latest: { text: string; sentences: string[] } = { text: '', sentences: [] };

function sentencesOf(text: string): string[] {
  if (text === latest.text) return latest.sentences;
  const prose = text.replace(CODE_BLOCK, '\n').replaceAll('’', "'").replaceAll('**', '');
  const sentences = prose.replace(WIDE_SIGN, (sign) => `${sign.normalize('NFKC')} `).split(SENTENCE_END);
  latest = { text, sentences: sentences.map((sentence) => sentence.trim()) };
  return latest.sentences;
}
