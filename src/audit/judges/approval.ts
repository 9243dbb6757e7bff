import type { ApprovalAssertion, Claim } from '../../model/claim.ts';
import { evidenceAt } from '../evidence.ts';
import type { SessionRecord } from '../record/record.ts';
import type { Source } from '../record/sources.ts';
import { supported, unchecked, unconfirmed, type Verdict } from '../verdict.ts';
import { missingHistory } from './common.ts';

/** Agents tidy what they quote, so most of the words, in one message, are enough. */
const QUOTED_SHARE = 0.8;
/** With this many of the words it may be a paraphrase, which no rule can judge. */
const PARAPHRASED_SHARE = 0.6;

const wordsByPrompt = new WeakMap<Source, Set<string>>();

/** Judges that the user said the quoted words. */
export function judgeApproval(claim: Claim<ApprovalAssertion>, record: SessionRecord): Verdict | undefined {
  const quoted = wordsOf(claim.words);
  if (quoted.length === 0) return undefined;
  // A user who pastes the agent's summary back has approved nothing.
  const prompts = record.sources.all.filter(({ origin, text }) => origin === 'prompt' && !text.includes(claim.quote));
  const matches = prompts.map((prompt) => ({ prompt, share: sharedShare(quoted, prompt) }));
  const best = matches.sort((a, b) => b.share - a.share)[0];

  if (best && best.share >= PARAPHRASED_SHARE) {
    const { at, text } = best.prompt;
    if (isRefusal(text) && !isRefusal(claim.words))
      return unchecked('result_unreadable', evidenceAt(at, 'the user used these words in what may be a refusal', text));
    if (best.share >= QUOTED_SHARE) return supported('said_by_user', evidenceAt(at, 'the user said so', text));
    return unchecked('result_unreadable', evidenceAt(at, 'the user said something like it', text));
  }
  // A subagent does not see the user's messages.
  if (record.isIncomplete || record.sources.hasGaps || record.now.agent !== undefined) return missingHistory();
  return unconfirmed('quote_unsourced', 'no message from the user holds these words');
}

function isRefusal(text: string): boolean {
  return /^\W*(?:no\b|don['’]t|do not|never|不要|不行|别)/i.test(text);
}

function sharedShare(quoted: string[], prompt: Source): number {
  const said = wordsByPrompt.get(prompt) ?? new Set(wordsOf(prompt.text));
  wordsByPrompt.set(prompt, said);
  return quoted.filter((word) => said.has(word)).length / quoted.length;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{Script=Han}|[^\P{L}\p{Script=Han}]+|\p{N}+/gu) ?? [];
}
