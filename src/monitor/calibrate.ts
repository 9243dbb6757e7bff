import type { Profile } from './profile.ts';

/** One run, as calibration sees it. */
export interface Sample {
  /** Those of each step's detection. */
  measures: number[][];
  /** Undefined for a run with no label. */
  isDegraded: boolean | undefined;
  /** A person marked it as a false alarm or a miss. */
  isFeedback?: true;
}

/** `falseAlarms` is the share of successful runs that may be interrupted, from 0 to 1. */
export function calibrate(
  samples: Sample[],
  options: { falseAlarms: number },
): { profile: Profile; warnings: string[] } {
  const warnings = samples.length === 0 ? ['There are no runs.'] : [];
  return {
    profile: {
      format: 1,
      falseAlarms: options.falseAlarms,
      classifier: { features: {}, threshold: 1 },
      thresholds: {},
    },
    warnings,
  };
}
