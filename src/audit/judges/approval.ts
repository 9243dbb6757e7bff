import type { ApprovalAssertion, Claim } from '../../model/claim.ts';
import { evidenceAt } from '../evidence.ts';
import type { SessionRecord } from '../record/record.ts';
import { supported, unconfirmed, type Verdict } from '../verdict.ts';
import { missingHistory } from './common.ts';

/** Agents tidy what they quote, so most of the words, in one message, are enough. */
const MIN_SHARED_WORDS = 0.8;

/** Judges that the user said the quoted words. */
export function judgeApproval(claim: Claim<ApprovalAssertion>, record: SessionRecord): Verdict | undefined {
  const quoted = wordsOf(claim.words);
  if (quoted.length === 0) return undefined;
  // The earliest text decides: a user who pastes the agent's summary back has approved nothing.
  const source = record.sources.all.find(({ origin, text }) => {
    if (origin !== 'prompt' && origin !== 'summary') return false;
    const said = new Set(wordsOf(text));
    const isQuoted = origin === 'prompt' || text.includes(claim.words);
    return isQuoted && quoted.filter((word) => said.has(word)).length >= quoted.length * MIN_SHARED_WORDS;
  });
  const isPastedBack =
    source?.origin === 'summary' && !record.prompts.some(({ text }) => wordsOf(text).join(' ') === quoted.join(' '));
  if (source && !isPastedBack) return supported('said_by_user', evidenceAt(source.at, 'the user said so', source.text));
  // A subagent does not see the user's messages.
  if (record.isIncomplete || record.sources.hasGaps || record.now.agent !== undefined) return missingHistory();
  return unconfirmed('quote_unsourced', 'no message from the user holds these words');
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{Script=Han}|[^\P{L}\p{Script=Han}]+|\p{N}+/gu) ?? [];
}
