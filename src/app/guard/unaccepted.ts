import type { HookEvent, HookReply } from '../../model/hook.ts';
import { whyUnaccepted } from '../trust/wording.ts';
import type { GuardedSession } from './session.ts';

/** Tells the user once a session. It runs at stops too, since an agent's edit of the file turns its targets off. */
export function noticeUnaccepted(_event: HookEvent, { policy, notes }: GuardedSession): HookReply | undefined {
  if (policy.state !== 'unaccepted' || notes.read('unaccepted') === policy.file) return undefined;
  notes.write('unaccepted', policy.file);
  return { notice: `saydid: ${whyUnaccepted(policy)} To review it, run in a terminal: saydid trust` };
}
