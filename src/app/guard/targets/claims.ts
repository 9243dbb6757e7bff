import type { EventOf } from '../../../model/hook.ts';
import type { GuardedSession } from '../session.ts';

export async function checkTargetClaims(
  _event: EventOf<'stop'>,
  _session: GuardedSession,
): Promise<string | undefined> {
  return undefined;
}
