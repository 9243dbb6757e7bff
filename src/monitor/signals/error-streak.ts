import { describeCall } from '../excerpt.ts';
import { riskOfCount } from '../risk.ts';
import type { Signal } from '../signal.ts';
import { indexesOf, isSetback, streak } from '../streaks.ts';

const MIN_ROW = 3;
const ALARM_AT = 5;

/** One failure after another. The errors may differ, so this proves no loop. */
export const errorStreak: Signal = {
  name: 'error_streak',
  observe({ recent, step }) {
    const row = streak(recent, isSetback);
    if (row.length < MIN_ROW) return undefined;
    return {
      pattern: 'no_progress',
      risk: riskOfCount(row.length, ALARM_AT, 0.08),
      evidence: 'specific',
      steps: indexesOf(row),
      explanation: `${row.length} calls in a row failed, the last being ${describeCall(step)}.`,
    };
  },
};
