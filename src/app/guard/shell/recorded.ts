import type { Caller } from '../../../model/hook.ts';
import type { CommandStep } from '../../../model/step.ts';
import type { GuardedSession } from '../session.ts';
import { readRuns } from './runs.ts';

export { withRecordedRuns } from './merge.ts';

/** This session's latest runs, oldest first. One that started and was never heard of again is `unfinished`. */
export function recordedRuns(_event: Caller, { notes }: GuardedSession): CommandStep[] {
  return readRuns(notes);
}
