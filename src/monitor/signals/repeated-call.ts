import { describeCall } from '../excerpt.ts';
import type { Signal } from '../signal.ts';
import { indexesOf, streak } from '../trace.ts';

/** The same call, with the same result, again and again. */
export const repeatedCall: Signal = {
  name: 'repeated_call',
  observe({ recent, step }) {
    const row = streak(
      recent,
      (trace, latest) => trace.call === latest.call && trace.result === latest.result && trace.waitMs === undefined,
    );
    if (row.length < 2) return undefined;
    return {
      pattern: 'repetition',
      risk: Math.min(0.95, 0.3 + 0.25 * (row.length - 2)),
      evidence: row.length >= 4 ? 'hard' : 'specific',
      steps: indexesOf(row),
      explanation: `${describeCall(step)} gave the same result ${row.length} times in a row.`,
    };
  },
};
