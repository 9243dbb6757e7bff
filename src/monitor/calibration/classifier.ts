import { scoreOf } from '../classifier/classify.ts';
import { rounded } from '../measures.ts';
import type { Classifier } from '../profile.ts';
import type { MeasuredRun } from './rules.ts';

/** The runs that no signal flags, so that the classifier alone decides on them. */
export interface Undecided {
  healthy: MeasuredRun[];
  degraded: MeasuredRun[];
  /** How many of the healthy ones it may flag. */
  allowed: number;
}

interface Candidate {
  classifier: Classifier;
  /** The degraded runs that it flags, less what its false alarms cost. */
  worth: number;
}

/** In degraded runs caught. The budget is a limit, and is spent only where it buys this much. */
const FALSE_ALARM_COST = 1;
const MARKED_MISS_WORTH = 10;
/** Keeps a threshold above the score that it was set by, once it is rounded. */
const CLEARANCE = 0.001;

/** The built-in classifier, made stricter if need be, unless one of the models is worth more at a threshold of its own. */
export function chooseClassifier(builtIn: Classifier, models: Classifier['features'][], runs: Undecided): Classifier {
  const candidates = [tighten(builtIn, runs), ...models.flatMap((features) => tune(features, runs))];
  return candidates.reduce((best, candidate) => (candidate.worth > best.worth ? candidate : best)).classifier;
}

export function peakOf(features: Classifier['features'], { steps }: MeasuredRun): number {
  return steps.reduce((peak, step) => Math.max(peak, scoreOf(features, step)), -Infinity);
}

function tighten({ features, threshold: usual }: Classifier, runs: Undecided): Candidate {
  const threshold = Math.max(usual, thresholdsWithinBudget(features, runs).at(-1) ?? usual);
  const falseAlarms = runs.healthy.filter((run) => peakOf(features, run) >= threshold).length;
  const worth = worthOfCatches(features, runs.degraded)(threshold) - FALSE_ALARM_COST * falseAlarms;
  return { classifier: { features, threshold }, worth };
}

function tune(features: Classifier['features'], runs: Undecided): Candidate[] {
  const worthAt = worthOfCatches(features, runs.degraded);
  // Of as many new runs, one more will pass a threshold than did of those that it was set by.
  const candidates = thresholdsWithinBudget(features, runs).map((threshold, falseAlarms) => ({
    classifier: { features, threshold },
    worth: worthAt(threshold) - FALSE_ALARM_COST * (falseAlarms + 1),
  }));
  const misses = runs.degraded.filter(({ isFeedback }) => isFeedback).map((run) => peakOf(features, run));
  const catchingAll = candidates.filter(({ classifier }) => misses.every((peak) => peak >= classifier.threshold));
  return catchingAll.length > 0 ? catchingAll : candidates.slice(-1);
}

/** Highest first: just above each of the highest healthy runs, and never below one that was marked. */
function thresholdsWithinBudget(features: Classifier['features'], { healthy, allowed }: Undecided): number[] {
  const ranked = healthy
    .map((run) => ({ peak: peakOf(features, run), isFeedback: run.isFeedback }))
    .sort((first, second) => second.peak - first.peak)
    .slice(0, allowed + 1);
  const firstMarked = ranked.findIndex(({ isFeedback }) => isFeedback);
  return ranked.slice(0, firstMarked < 0 ? undefined : firstMarked + 1).map(({ peak }) => rounded(peak + CLEARANCE));
}

function worthOfCatches(features: Classifier['features'], degraded: MeasuredRun[]): (threshold: number) => number {
  const runs = degraded.map((run) => ({ peak: peakOf(features, run), worth: run.isFeedback ? MARKED_MISS_WORTH : 1 }));
  return (threshold) => runs.reduce((sum, { peak, worth }) => (peak >= threshold ? sum + worth : sum), 0);
}
