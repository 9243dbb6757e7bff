import type { ApprovalAssertion } from '../../model/claim.ts';
import { anyOf, anyWord, pattern } from '../../model/pattern.ts';
import type { Prose } from '../prose/literals.ts';

export const APPROVAL_CUE = /(?:user|you|用户|你|您).{1,150}["“「']/i;

const USER = /\b(?:user|you)(?:['’]ve| has| have| had)?(?: \w+ly| already)? /;
const PERMISSION = anyWord('approval, permission, go-ahead, sign-?off, consent');
const AGREEMENT = anyOf(
  pattern`${USER}${anyWord('approved, authori[sz]ed, agreed, confirmed, consented, signed off, okayed')}`,
  pattern`(?:${USER}gave|\buser['’]s|\byour|\buser) (?:\w+ ){0,2}${PERMISSION}`,
  /(?:用户|你|您)已?经?(?:明确)?(?:同意|批准|确认|授权)/,
);
const OPENS_QUOTATION = /(?:[:：(（,，—-] ?|\b(?:said|saying|with|words) |说)(?=¶)/;
const QUOTED_APPROVAL = pattern`${AGREEMENT}[^¶]{0,100}${OPENS_QUOTATION}`;
const SAID = pattern`(?:${USER}(?:said|replied|answered|told me|wrote)|(?:用户|你|您)(?:说|回复))[:：,]? ?(?=¶)`;

/** `The user approved the removal: "go ahead"`. It reads a sentence, since the quotation may follow a comma. */
export function findApprovals(sentence: Prose): ApprovalAssertion[] {
  const lead = QUOTED_APPROVAL.exec(sentence.words) ?? SAID.exec(sentence.words);
  if (!lead || /\b(?:if|once|until|not|never)\b|如果/i.test(sentence.words.slice(0, lead.index))) return [];

  const start = lead.index + lead[0].length;
  const length = /¶+/.exec(sentence.words.slice(start))?.[0].length ?? 0;
  const words = sentence.text.slice(start + 1, start + length - 1);
  return [{ type: 'approval', words }];
}
