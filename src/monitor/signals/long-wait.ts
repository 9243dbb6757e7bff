import { formatDuration } from '../../model/duration.ts';
import { riskOfCount } from '../risk.ts';
import type { Signal } from '../signal.ts';
import type { Trace } from '../trace.ts';

interface Waiting {
  waitedMs: number;
  /** Its first step, and the latest ones. */
  steps: number[];
}

/** More steps of other work than this end a wait. */
const MAX_GAP = 2;
const LISTED_STEPS = 8;

/** Waiting is no loop, but it has a time budget. */
export const longWait: Signal<Waiting> = {
  name: 'long_wait',
  remember: () => ({ waitedMs: 0, steps: [] }),
  observe({ recent, index, setup }, waiting) {
    const latest = recent.at(-1);
    const gap = index - (waiting.steps.at(-1) ?? index) - 1;
    if (latest?.followsUser || latest?.isEdit || gap > MAX_GAP) Object.assign(waiting, { waitedMs: 0, steps: [] });
    if (latest?.waitMs === undefined) return undefined;

    // The time before a first look is not yet waiting: the agent may have been idle, or working.
    const isUnderWay = waiting.steps.length > 0 || (latest.waitMs > 0 && !latest.followsUser);
    waiting.waitedMs += (isUnderWay ? timeTaken(latest, recent.at(-2)) : undefined) ?? latest.waitMs;
    if (waiting.steps.push(index) > LISTED_STEPS) waiting.steps.splice(1, 1);

    const { waitedMs, steps } = waiting;
    if (waitedMs <= setup.waitBudgetMs) return undefined;
    return {
      pattern: 'no_progress',
      risk: riskOfCount(waitedMs / setup.waitBudgetMs, 1, 0.2),
      evidence: 'specific',
      steps: [...steps],
      explanation: `Waiting has taken ${formatDuration(waitedMs)}, and its budget is ${formatDuration(setup.waitBudgetMs)}.`,
    };
  },
};

function timeTaken(latest: Trace, previous: Trace | undefined): number | undefined {
  if (latest.time === undefined || previous?.time === undefined) return undefined;
  return Math.max(0, latest.time - previous.time);
}
