import { type Level, PATTERNS, type Pattern } from '../../model/monitor.ts';
import type { Alarm } from './marks.ts';

export const INTERVENTION_LEVELS = [1, 2, 3, 4] as const;

/** A ratio is from 0 to 1, or null if it has no cases. */
export type Ratio = number | null;

export interface Score {
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  trueNegatives: number;
  precision: Ratio;
  recall: Ratio;
  f1: Ratio;
  /** The share of healthy cases that were flagged. */
  falseAlarms: Ratio;
}

export interface RunScore extends Score {
  /** The mean share of a degraded run that was still ahead at its first alarm. */
  stepsLeft: Ratio;
}

export interface RunScores {
  overall: RunScore;
  /** A run is flagged if one of its interventions had the pattern. */
  patterns: Record<Pattern, RunScore>;
  /** A run is flagged if it reached the level or a higher one. */
  levels: Record<Exclude<Level, 0>, RunScore>;
}

export interface JudgedRun {
  isDegraded: boolean;
  /** Null if its length is unknown. */
  steps: number | null;
  alarms: Alarm[];
}

export type Counts = Pick<Score, 'truePositives' | 'falsePositives' | 'falseNegatives' | 'trueNegatives'>;

export function scoreRuns(runs: readonly JudgedRun[]): RunScores {
  const byPattern = PATTERNS.map((pattern) => [pattern, scoreBy(runs, ({ patterns }) => patterns.includes(pattern))]);
  const byLevel = INTERVENTION_LEVELS.map((lowest) => [lowest, scoreBy(runs, ({ level }) => level >= lowest)]);
  return {
    overall: scoreBy(runs, () => true),
    patterns: Object.fromEntries(byPattern),
    levels: Object.fromEntries(byLevel),
  };
}

export function newCounts(): Counts {
  return { truePositives: 0, falsePositives: 0, falseNegatives: 0, trueNegatives: 0 };
}

export function countCase(counts: Counts, isDegraded: boolean, isFlagged: boolean): void {
  if (isDegraded) counts[isFlagged ? 'truePositives' : 'falseNegatives'] += 1;
  else counts[isFlagged ? 'falsePositives' : 'trueNegatives'] += 1;
}

export function toScore(counts: Counts): Score {
  const { truePositives, falsePositives, falseNegatives, trueNegatives } = counts;
  return {
    ...counts,
    precision: ratio(truePositives, truePositives + falsePositives),
    recall: ratio(truePositives, truePositives + falseNegatives),
    f1: ratio(2 * truePositives, 2 * truePositives + falsePositives + falseNegatives),
    falseAlarms: ratio(falsePositives, falsePositives + trueNegatives),
  };
}

export function ratio(part: number, whole: number): Ratio {
  return whole === 0 ? null : part / whole;
}

export function mean(values: readonly number[]): number | null {
  const total = values.reduce((sum, value) => sum + value, 0);
  return ratio(total, values.length);
}

function scoreBy(runs: readonly JudgedRun[], isCounted: (alarm: Alarm) => boolean): RunScore {
  const counts = newCounts();
  const sharesLeft: number[] = [];
  for (const { isDegraded, steps, alarms } of runs) {
    const first = alarms.find(isCounted);
    countCase(counts, isDegraded, first !== undefined);
    if (isDegraded && first !== undefined && steps !== null) sharesLeft.push(1 - (first.step + 1) / steps);
  }
  return { ...toScore(counts), stepsLeft: mean(sharesLeft) };
}
