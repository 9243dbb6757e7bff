import { describeCall } from '../excerpt.ts';
import { riskOfCount } from '../risk.ts';
import type { Signal } from '../signal.ts';
import { indexesOf, isSetback, sinceUser } from '../streaks.ts';

const MIN_COUNT = 3;
const ALARM_AT = 4;

/** The same error keeps coming back, whatever is done in between: editing and retesting without progress. */
export const recurringFailure: Signal = {
  name: 'recurring_failure',
  observe({ recent, step }) {
    const turn = sinceUser(recent);
    const latest = turn.at(-1);
    if (!latest || !isSetback(latest)) return undefined;
    // If the same call has had another result since, something did change.
    const lastChange = turn.findLastIndex(({ call, result }) => call === latest.call && result !== latest.result);
    const failures = turn.slice(lastChange + 1).filter((trace) => isSetback(trace) && trace.result === latest.result);
    if (failures.length < MIN_COUNT) return undefined;
    return {
      pattern: 'no_progress',
      risk: riskOfCount(failures.length, ALARM_AT, 0.1),
      evidence: 'specific',
      steps: indexesOf(failures),
      explanation: `The same error came back ${failures.length} times, last from ${describeCall(step)}.`,
    };
  },
};
