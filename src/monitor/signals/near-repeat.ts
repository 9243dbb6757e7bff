import { excerpt } from '../excerpt.ts';
import { likeness } from '../fingerprint.ts';
import { riskOfCount } from '../risk.ts';
import type { Signal } from '../signal.ts';
import { hasTellingResult, indexesOf, isWait, streak } from '../streaks.ts';
import type { Trace } from '../trace.ts';

const MIN_LIKENESS = 0.7;
const MIN_ROW = 3;
const ALARM_AT = 4;

/** Small changes to a call that change nothing in its result. */
export const nearRepeat: Signal = {
  name: 'near_repeat',
  observe({ recent, step }) {
    const row = streak(recent, isVariant);
    const isExact = row.every(({ call }) => call === row[0]?.call);
    if (!step.tool || row.length < MIN_ROW || isExact) return undefined;
    return {
      pattern: 'no_progress',
      risk: riskOfCount(row.length, ALARM_AT, 0.12),
      evidence: 'specific',
      steps: indexesOf(row),
      explanation: `${row.length} nearly identical calls of ${excerpt(step.tool)} in a row gave the same result.`,
    };
  },
};

function isVariant(trace: Trace, latest: Trace): boolean {
  if (trace.tool !== latest.tool || trace.result !== latest.result || isWait(trace)) return false;
  // These are the items of a batch.
  if (trace.isEdit || trace.isDelivered || trace.isShared) return false;
  return hasTellingResult(trace) && likeness(trace.sketch, latest.sketch) >= MIN_LIKENESS;
}
