import type { EventOf } from '../../../model/hook.ts';
import { recentSteps } from '../recent.ts';
import type { GuardedSession } from '../session.ts';

/**
 * What the agent said after its last action or hold. Gemini CLI hands over all that it said in the turn, which
 * includes what later work has overtaken and what it has since withdrawn.
 */
export async function finalWords(event: EventOf<'stop'>, session: GuardedSession): Promise<string> {
  const message = event.message.trim();
  if (event.host !== 'gemini-cli') return message;

  const steps = (await recentSteps(event, session)).steps.filter(({ agent }) => agent === undefined);
  const lastOther = steps.findLastIndex(({ type }) => type !== 'message');
  const before = steps.slice(0, Math.max(lastOther, 0)).findLast(({ type }) => type === 'message');
  const overtaken = before?.type === 'message' ? before.text.trim() : '';
  // The final words may repeat the earlier ones, so a match at the very end is not those.
  const start = overtaken === '' ? -1 : message.slice(0, -1).lastIndexOf(overtaken);
  return start === -1 ? message : message.slice(start + overtaken.length).trim();
}
