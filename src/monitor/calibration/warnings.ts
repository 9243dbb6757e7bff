import type { Profile } from '../profile.ts';
import { MAX_COUNTED_RISK } from '../risk.ts';

export interface Census {
  healthy: number;
  degraded: number;
  unlabelled: number;
  /** Healthy runs that the profile flags. */
  falseAlarms: number;
  /** Marked misses that it still does not flag. */
  misses: number;
}

/** What a person should know before trusting a profile. */
export function warningsFor(profile: Profile, census: Census): string[] {
  const { healthy, degraded, unlabelled, falseAlarms, misses } = census;
  const budget = percent(profile.falseAlarms);
  const needed = Math.ceil(1 / profile.falseAlarms) - 1;
  const warnings: string[] = [];
  if (healthy < needed) {
    const advice = Number.isFinite(needed) ? `that takes ${needed}` : 'no number of runs can';
    const outlook = healthy > 0 ? ` About ${percent(1 / (healthy + 1))} of new ones may be interrupted.` : '';
    warnings.push(`Too few successful runs (${healthy}) to keep false alarms to ${budget}: ${advice}.${outlook}`);
  }
  if (unlabelled > 0) {
    const use =
      healthy > 0
        ? 'left out'
        : 'taken for successful ones when setting the classifier, but raise no signal’s threshold';
    warnings.push(`Runs with no label (${unlabelled}) were ${use}. Give each a label.success.`);
  }
  if (degraded === 0) {
    warnings.push(
      'There are no failed runs, so the profile can only be stricter than the default, and catches no more.',
    );
  }
  if (falseAlarms > profile.falseAlarms * healthy) {
    warnings.push(
      `One successful run is still flagged, which is over ${budget}. One run is too little to weaken a signal by.`,
    );
  }
  if (misses > 0) warnings.push(`Marked misses (${misses}) cannot be caught within ${budget} of false alarms.`);
  for (const [signal, threshold] of Object.entries(profile.thresholds)) {
    if (threshold > MAX_COUNTED_RISK)
      warnings.push(`${signal} flagged healthy runs at its gravest, so it is all but off.`);
  }
  return warnings;
}

function percent(share: number): string {
  return `${Number((100 * share).toFixed(1))}%`;
}
