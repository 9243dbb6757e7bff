import type { Caller } from '../../../model/hook.ts';
import type { MonitorState } from '../../../monitor/monitor.ts';
import type { Pending } from '../../monitor/agent-steps.ts';
import { type Recording, RunRecorder } from '../../monitor/records.ts';
import { deferEntry } from '../deferred.ts';

/** All that the monitor knows of one agent, between two hooks. */
export interface Watched {
  pending: Pending;
  monitor: MonitorState;
  recording: Recording;
  /** The first step of the latest episode that the user was told of. */
  noticedSince?: number;
  /** How many steps the ledger has been given a timeline of. */
  recordedSteps: number;
  hasUnrecordedAlarm: boolean;
}

export function watchedNote({ agent }: Caller): string {
  return agent ? `monitor-${agent.id.replace(/\W/g, '_')}` : 'monitor';
}

/** A subagent's id comes first, so that the start of a session's id names only the main agent's run. */
export function recorderOf({ sessionId, agent, cwd }: Caller, { recording }: Watched): RunRecorder {
  return new RunRecorder({ append: deferEntry }, agent ? `${agent.id}@${sessionId}` : sessionId, cwd, recording);
}
