import { intentOf } from '../../app/guard/calls/steps.ts';
import type { Caller, HookEvent } from '../../model/hook.ts';
import type { HookHost, Payload } from '../host.ts';

export const opencode: HookHost = { read, write: (reply) => JSON.stringify(reply) };

async function read(payload: Payload): Promise<HookEvent | undefined> {
  const caller: Caller = {
    host: 'opencode',
    sessionId: String(payload.sessionId),
    cwd: String(payload.cwd),
    reachesModel: true,
  };
  const steps = async () => (await import('../../app/guard/calls/opencode.ts')).opencodeCallSteps(payload, caller);
  if (payload.type === 'before_tool') return { ...caller, type: 'before_tool', ...intentOf(await steps()) };
  return payload.type === 'after_tool' ? { ...caller, type: 'after_tool', steps: await steps() } : undefined;
}
