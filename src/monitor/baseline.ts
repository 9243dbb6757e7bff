/** The mean and the spread of a measure over a run's first steps, by Welford's method. */
export interface Baseline {
  count: number;
  mean: number;
  squares: number;
}

export function newBaseline(): Baseline {
  return { count: 0, mean: 0, squares: 0 };
}

export function learn(baseline: Baseline, value: number): void {
  const distance = value - baseline.mean;
  baseline.count += 1;
  baseline.mean += distance / baseline.count;
  baseline.squares += distance * (value - baseline.mean);
}

/** How many standard deviations a value lies above the mean. A few steps can be alike by chance, hence `minSpread`. */
export function deviation({ count, mean, squares }: Baseline, value: number, minSpread: number): number {
  const spread = count > 1 ? Math.sqrt(squares / (count - 1)) : 0;
  return (value - mean) / Math.max(spread, minSpread);
}
