import { chooseClassifier, peakOf } from './calibration/classifier.ts';
import { fitThresholds, type MeasuredRun, measureRun, tripsRules } from './calibration/rules.ts';
import { rescale } from './calibration/scale.ts';
import { warningsFor } from './calibration/warnings.ts';
import { TRAINED } from './classifier/weights.ts';
import { unpackMeasures } from './measures.ts';
import type { Profile, Trained } from './profile.ts';

/** One run, as calibration sees it. */
export interface Sample {
  /** Those of each step's detection. */
  measures: number[][];
  /** Undefined for a run with no label. */
  isDegraded: boolean | undefined;
  /** A person marked it as a false alarm or a miss. */
  isFeedback?: true;
}

interface Options {
  /** The share of successful runs that may be interrupted, from 0 to 1. */
  falseAlarms: number;
  /** Cross-validation passes the weights of a fold. */
  trained?: Trained;
}

/** With fewer, the highest score among them says next to nothing of the next one. */
const MIN_HEALTHY_RUNS = 5;

/** The signals spend the budget first, since they can say what is wrong. The classifier gets what is left. */
export function calibrate(samples: Sample[], options: Options): { profile: Profile; warnings: string[] } {
  const { falseAlarms, trained = TRAINED } = options;
  const healthy = runsLabelled(samples, false);
  const degraded = runsLabelled(samples, true);
  const unlabelled = runsLabelled(samples, undefined);

  // A single false alarm can be chance, so it weakens no signal unless it was marked.
  const thresholds = fitThresholds(healthy, Math.max(Math.floor(falseAlarms * healthy.length), Math.ceil(falseAlarms)));
  const passesRules = (run: MeasuredRun): boolean => !tripsRules(run, thresholds);

  const usual = healthy.every(({ isFeedback }) => isFeedback) ? [...healthy, ...unlabelled] : healthy;
  const quiet = usual.filter(passesRules);
  // A new run passes the k-th highest of n with a chance of k / (n + 1).
  const allowed = Math.max(0, Math.floor(falseAlarms * (usual.length + 1)) - 1 - (usual.length - quiet.length));
  const models = quiet.length < MIN_HEALTHY_RUNS ? [] : trained.models.map((model) => rescale(model, usual));
  const undecided = { healthy: quiet, degraded: degraded.filter(passesRules), allowed };
  const classifier = chooseClassifier(trained.builtIn, models, undecided);

  const profile: Profile = { format: 1, falseAlarms, classifier, thresholds };
  const warnings = warningsFor(profile, {
    healthy: healthy.length,
    degraded: degraded.length,
    unlabelled: unlabelled.length,
    falseAlarms: healthy.filter((run) => isFlagged(run, profile)).length,
    misses: degraded.filter((run) => run.isFeedback && !isFlagged(run, profile)).length,
  });
  return { profile, warnings };
}

function runsLabelled(samples: Sample[], isDegraded: boolean | undefined): MeasuredRun[] {
  return samples
    .filter((sample) => sample.isDegraded === isDegraded && sample.measures.length > 0)
    .map(({ measures, isFeedback }) => measureRun(measures.map(unpackMeasures), isFeedback === true));
}

function isFlagged(run: MeasuredRun, { classifier, thresholds }: Profile): boolean {
  return tripsRules(run, thresholds) || peakOf(classifier.features, run) >= classifier.threshold;
}
