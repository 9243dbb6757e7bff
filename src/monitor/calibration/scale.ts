import { FEATURES } from '../classifier/features.ts';
import { rounded } from '../measures.ts';
import type { Classifier, Term } from '../profile.ts';
import type { MeasuredRun } from './rules.ts';

/** The built-in spread counts as this many runs, since a rare feature has no spread at all in a few. */
const PRIOR_RUNS = 10;

/** Keeps a model's weights, and takes each feature's mean and spread from healthy runs. */
export function rescale(model: Classifier['features'], healthy: MeasuredRun[]): Classifier['features'] {
  const terms = FEATURES.flatMap((name, at): [string, Term][] => {
    const term = model[name];
    if (!term) return [];
    const { mean, variance } = momentsOf(healthy, at);
    const pooled = (variance * healthy.length + term.spread ** 2 * PRIOR_RUNS) / (healthy.length + PRIOR_RUNS);
    return [[name, { mean: rounded(mean), spread: rounded(Math.sqrt(pooled)), weight: term.weight }]];
  });
  return Object.fromEntries(terms);
}

/** Of the feature at a position, over all steps. Each run counts the same, however long it is. */
export function momentsOf(runs: MeasuredRun[], at: number): { mean: number; variance: number } {
  const averageOf = (power: number): number =>
    average(runs.map(({ steps }) => average(steps.map(({ features }) => (features[at] ?? 0) ** power))));
  const mean = averageOf(1);
  return { mean, variance: Math.max(0, averageOf(2) - mean ** 2) };
}

function average(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
