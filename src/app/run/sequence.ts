import { SaydidError } from '../../model/errors.ts';
import type { Command, RunReport } from '../../model/run.ts';
import { carryOut, type Plan, type RunOptions, toPlan } from './run.ts';

/** A command, or a command with options of its own. */
export type SequenceStep = Command | (RunOptions & { command: Command });

/** Its verdict is that of the last step that ran, which is the worst. */
export interface SequenceReport extends Pick<RunReport, 'outcome' | 'reason' | 'explanation'> {
  runs: RunReport[];
  /** The commands that were never started. */
  skipped: Command[];
}

/**
 * Runs steps in order, and stops at the first that is not a success. `options` apply to each step.
 *
 * @example
 * await runSequence([{ command: ['tar', 'czf', 'site.tgz', 'site'], creates: ['site.tgz'] }, ['./upload', 'site.tgz']]);
 */
export async function runSequence(steps: readonly SequenceStep[], options: RunOptions = {}): Promise<SequenceReport> {
  // Every step is checked first, so that a slip in the last does not strand the work half done.
  const [first, ...waiting] = Array.isArray(steps) ? steps.map((step: SequenceStep) => planOf(step, options)) : [];
  if (!first) throw new SaydidError('bad_usage', 'Give the steps as a list of at least one command.');

  let last = await carryOut(first);
  const runs = [last];
  for (const plan of waiting) {
    if (last.outcome !== 'success') break;
    last = await carryOut(plan);
    runs.push(last);
  }

  const { outcome, reason } = last;
  const explanation =
    outcome === 'success' ? 'Every step succeeded.' : `Step ${runs.length} of ${steps.length}: ${last.explanation}`;
  return {
    outcome,
    reason,
    explanation,
    runs,
    skipped: waiting.slice(runs.length - 1).map(({ settings }) => settings.command),
  };
}

function planOf(step: SequenceStep, shared: RunOptions): Plan {
  if (typeof step !== 'object' || step === null || !('command' in step)) return toPlan(step, shared);
  const { command, ...own } = step;
  return toPlan(command, { ...shared, ...own });
}
