import type { Caller } from '../../../model/hook.ts';
import type { CommandStep } from '../../../model/step.ts';
import type { GuardedSession } from '../session.ts';
import { readRuns } from './runs.ts';

export { withRecordedRuns } from './merge.ts';

/**
 * This session's latest runs, oldest first, or a subagent's own. One that started and was never heard of again is
 * `unfinished`, from the first event after it that is not a tool's.
 */
export function recordedRuns({ agent }: Caller, { notes }: GuardedSession): CommandStep[] {
  const steps = readRuns(notes)
    .map(({ step }) => step)
    .sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
  if (agent === undefined) return steps;
  return steps.filter((step) => step.agent === agent.id).map((step) => ({ ...step, agent: undefined }));
}
