/**
 * - `prompting`: it only asks the agent to go on.
 * - `answer`: a yes or a no, which may allow what the agent proposed.
 * - `instruction`: anything else.
 */
export type Reply = 'prompting' | 'answer' | 'instruction';

const PROMPTING = new Set(
  `continue proceed resume go on keep going carry next please pls thanks thank you and with the task from where left off
  working 继续 请继续 继续吧 谢谢`.split(/\s+/),
);
const ANSWERING = new Set(
  `y yes yeah yep yup ok okay k sure fine good great perfect right correct agreed approved lgtm sounds looks ahead do it
  that s for n no nope 好 好的 是 是的 对 可以 行 嗯 不 不行`.split(/\s+/),
);
const LONGEST_REPLY = 80;

export function kindOfReply(text: string): Reply {
  if (text.length > LONGEST_REPLY) return 'instruction';
  const words = (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => !PROMPTING.has(word));
  if (words.length === 0) return 'prompting';
  // A short number picks from a list that the agent offered.
  return words.every((word) => ANSWERING.has(word) || /^\d$/.test(word)) ? 'answer' : 'instruction';
}
