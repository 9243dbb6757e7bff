import { hashWords, likeness } from '../fingerprint.ts';
import type { Scene } from '../signal.ts';
import { isRepeatOf, isWait, sinceUser } from '../streaks.ts';
import type { Trace } from '../trace.ts';

/** Shares of the latest steps. They say nothing of a run's length. */
export const RATES = ['error_rate', 'same_call_rate', 'same_result_rate', 'same_thought_rate', 'risk_rate'] as const;
/** Square roots of sums since the user last spoke. They grow with any run, so only a profile may weigh them. */
export const TOTALS = ['errors', 'same_calls', 'resemblance', 'thought_words', 'words'] as const;

/** Measures are stored by position: add a feature at the end, and give a changed one a new name. */
export const FEATURES = [...RATES, ...TOTALS] as const;

export type Feature = (typeof FEATURES)[number];

/** The running rates and sums. */
export type Tally = Partial<Record<Feature, number>>;

/** The share of the latest step in a rate. */
const RATE_OF_CHANGE = 0.3;

/** Takes a step into the tally, and gives its features in the order of `FEATURES`. `risk` is the signals' own. */
export function takeFeatures(tally: Tally, scene: Scene, risk: number): number[] {
  const turn = sinceUser(scene.recent);
  const latest = turn.at(-1);
  // A step that waits is left to the budget for waiting.
  const values = latest && !isWait(latest) ? readStep(scene, latest, turn.slice(0, -1), risk) : {};
  const kept: Tally = scene.step.user ? {} : tally;
  for (const rate of RATES)
    tally[rate] = (kept[rate] ?? 0) * (1 - RATE_OF_CHANGE) + (values[rate] ?? 0) * RATE_OF_CHANGE;
  for (const total of TOTALS) tally[total] = (kept[total] ?? 0) + (values[total] ?? 0);
  return [...RATES.map((rate) => tally[rate] ?? 0), ...TOTALS.map((total) => Math.sqrt(tally[total] ?? 0))];
}

function readStep({ step }: Scene, latest: Trace, earlier: readonly Trace[], risk: number): Tally {
  const error = Number(latest.isError && !latest.isShared);
  const sameCall = Number(earlier.some(({ call }) => call === latest.call));
  const thoughtWords = hashWords(step.thought ?? '').length;
  return {
    error_rate: error,
    same_call_rate: sameCall,
    same_result_rate: Number(earlier.some((trace) => isRepeatOf(trace, latest))),
    same_thought_rate: Number(
      latest.thought !== undefined && earlier.some(({ thought }) => thought === latest.thought),
    ),
    risk_rate: risk,
    errors: error,
    same_calls: sameCall,
    resemblance: Math.max(0, ...earlier.map(({ sketch }) => likeness(sketch, latest.sketch))),
    thought_words: thoughtWords,
    words: thoughtWords + hashWords(step.input ?? '').length,
  };
}
