import { describeCall } from '../excerpt.ts';
import { likeness } from '../fingerprint.ts';
import { riskOfCount } from '../risk.ts';
import type { Signal } from '../signal.ts';
import { indexesOf, isSetback, sinceUser } from '../streaks.ts';
import type { Trace } from '../trace.ts';

const MIN_COUNT = 3;
const ALARM_AT = 4;
const BATCH_LIKENESS = 0.5;

/** The same error keeps coming back, whatever is done in between: editing and retesting without progress. */
export const recurringFailure: Signal = {
  name: 'recurring_failure',
  observe({ recent, step }) {
    const turn = sinceUser(recent);
    const latest = turn.at(-1);
    if (!latest || !isSetback(latest)) return undefined;
    // If the same call has had another result since, something did change. After a wait, something may have.
    const lastChange = turn.findLastIndex(
      (trace) => Boolean(trace.waitMs) || (trace.call === latest.call && trace.result !== latest.result),
    );
    const stretch = turn.slice(lastChange + 1);
    const failures = stretch.filter((trace) => isSetback(trace) && trace.result === latest.result);
    if (failures.length < MIN_COUNT || isBatch(stretch, failures, latest)) return undefined;
    return {
      pattern: 'no_progress',
      risk: riskOfCount(failures.length, ALARM_AT, 0.1),
      evidence: 'specific',
      steps: indexesOf(failures),
      explanation: `The same error came back ${failures.length} times, last from ${describeCall(step)}.`,
    };
  },
};

/** One call is made for many items, as in a check of links, and most of them succeed. */
function isBatch(stretch: readonly Trace[], failures: readonly Trace[], latest: Trace): boolean {
  if (new Set(failures.map(({ call }) => call)).size < failures.length) return false;
  const successes = stretch.filter(
    ({ tool, isError, sketch }) =>
      !isError && tool === latest.tool && likeness(sketch, latest.sketch) >= BATCH_LIKENESS,
  );
  return successes.length >= failures.length;
}
