import type { HookEvent } from '../../model/hook.ts';
import type { Duty } from './session.ts';

type Lazy<Type extends HookEvent['type']> = () => Promise<Duty<Type>>;

/** Last at its events, after the duties that queue entries. */
const flush = async (): Promise<() => Promise<undefined>> => (await import('./deferred.ts')).flushEntries;

/** In order. Each is loaded only at its event, since a hook's time is mostly that of loading code. */
export const DUTIES: { [Type in HookEvent['type']]: Lazy<Type>[] } = {
  session_start: [
    async () => (await import('./shell/setup.ts')).prepareShell,
    async () => (await import('./unaccepted.ts')).noticeUnaccepted,
    async () => (await import('./targets/briefing.ts')).briefOnTargets,
    flush,
  ],
  prompt: [async () => (await import('./stop/turn.ts')).beginTurn],
  before_tool: [
    async () => (await import('./user-only.ts')).refuseUserCommands,
    async () => (await import('./targets/writes.ts')).refuseDirectWrites,
  ],
  after_tool: [],
  before_compaction: [],
  after_compaction: [async () => (await import('./targets/briefing.ts')).briefOnTargets, flush],
  stop: [
    async () => (await import('./stop/duty.ts')).guardStop,
    async () => (await import('./unaccepted.ts')).noticeUnaccepted,
    flush,
  ],
  session_end: [flush],
};
