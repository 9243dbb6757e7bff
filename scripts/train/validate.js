import { groupBy } from '../../src/model/group.ts';
import { calibrate } from '../../src/monitor/calibrate.ts';
import { measureRun, tripsRules } from '../../src/monitor/calibration/rules.ts';
import { scoreOf } from '../../src/monitor/classifier/classify.ts';
import { sha256 } from '../../src/signing/keys.ts';
import { train } from './fit.js';

const BUDGET = 0.02;

/** Each run's first alarms, with weights and profiles that have seen no run of its task. */
export function byTask(runs, folds, seed) {
  return splitByTask(runs, folds, seed).flatMap(({ seen, unseen }) => tryOn(unseen, seen, train(seen)));
}

/** The same, with weights that have seen no run of its source. A profile sees the source's other tasks. */
export function bySource(runs, folds) {
  return [...groupBy(runs, ({ source }) => source)].flatMap(([source, own]) => {
    const trained = train(runs.filter((run) => run.source !== source));
    return splitByTask(own, folds, 0).flatMap(({ seen, unseen }) => tryOn(unseen, seen, trained));
  });
}

function splitByTask(runs, folds, seed) {
  const foldOf = ({ task }) => Number.parseInt(sha256(`${seed}:${task}`).slice(0, 8), 16) % folds;
  return Array.from({ length: folds }, (_, fold) => ({
    seen: runs.filter((run) => foldOf(run) !== fold),
    unseen: runs.filter((run) => foldOf(run) === fold),
  }));
}

function tryOn(unseen, seen, trained) {
  return [...groupBy(unseen, ({ source }) => source)].flatMap(([source, own]) => {
    const samples = seen.filter((run) => run.source === source);
    const { profile } = calibrate(samples, { falseAlarms: BUDGET, trained });
    return own.map((run) => ({
      run,
      default: firstAlarm(run, { classifier: trained.builtIn, thresholds: {} }),
      calibrated: firstAlarm(run, profile),
    }));
  });
}

function firstAlarm({ steps }, { classifier, thresholds }) {
  return steps.findIndex(
    (step) =>
      tripsRules(measureRun([step], false), thresholds) || scoreOf(classifier.features, step) >= classifier.threshold,
  );
}
