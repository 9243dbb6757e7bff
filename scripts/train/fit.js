import { groupBy } from '../../src/model/group.ts';
import { peakOf } from '../../src/monitor/calibration/classifier.ts';
import { tripsRules } from '../../src/monitor/calibration/rules.ts';
import { momentsOf, rescale } from '../../src/monitor/calibration/scale.ts';
import { FEATURES } from '../../src/monitor/classifier/features.ts';
import { rounded } from '../../src/monitor/measures.ts';

/** It meets agents of every kind, so it weighs neither length nor wording. */
const BUILT_IN = ['error_rate', 'same_call_rate', 'same_error_rate'];
/** For profiles. Some agents fail by getting stuck, and others by going on and on. */
const TROUBLE = ['error_rate', 'same_call_rate', 'same_error_rate', 'same_thought_rate'];
const EFFORT = ['risk_rate', 'thought_words', 'words'];

/** Few choices, and none of them zero: a finer search fits the training tasks and does worse on others. */
const WEIGHTS = [1, 2, 4];
const ROUNDS = 2;
/** Only the highest-scoring healthy runs decide a threshold: this share of them, and at least so many. */
const TOP_SHARE = 0.03;
const TOP_COUNT = 4;
const MIN_SPREAD = 0.03;
/** Puts the built-in threshold clear of every healthy run. */
const BUILT_IN_MARGIN = 1.1;

/** Learns from the runs that no signal flags, since the classifier decides on no others. */
export function train(runs) {
  const undecided = runs.filter((run) => !tripsRules(run, {}));
  const sources = [...groupBy(undecided, ({ source }) => source).values()]
    .map((own) => ({ healthy: own.filter((run) => !run.isDegraded), degraded: own.filter((run) => run.isDegraded) }))
    .filter(({ healthy }) => healthy.length > 0);
  const [features, ...models] = [BUILT_IN, EFFORT, TROUBLE].map((names) => fitModel(names, sources));
  const highest = sources
    .flatMap(({ healthy }) => healthy)
    .reduce((peak, run) => Math.max(peak, peakOf(features, run)), 0);
  return { builtIn: { features, threshold: rounded(highest * BUILT_IN_MARGIN) }, models };
}

/** Coordinate ascent on the area under the first part of each source's ROC curve. */
function fitModel(names, sources) {
  const typical = Object.fromEntries(names.map((name) => [name, typicalTerm(name, sources)]));
  const scaled = sources.map((source) => ({ ...source, model: rescale(typical, source.healthy) }));
  const merit = (weights) => sum(scaled.map((source) => catches(withWeights(source.model, weights), source)));

  let best = { weights: Object.fromEntries(names.map((name) => [name, WEIGHTS[1]])), merit: -1 };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, weight] of names.flatMap((name) => WEIGHTS.map((weight) => [name, weight]))) {
      if (best.merit >= 0 && best.weights[name] === weight) continue;
      const weights = { ...best.weights, [name]: weight };
      const tried = { weights, merit: merit(weights) };
      if (tried.merit > best.merit) best = tried;
    }
  }
  return withWeights(typical, best.weights);
}

function typicalTerm(name, sources) {
  const moments = sources.map(({ healthy }) => momentsOf(healthy, FEATURES.indexOf(name)));
  const spread = Math.max(MIN_SPREAD, average(moments.map(({ variance }) => Math.sqrt(variance))));
  return { mean: rounded(average(moments.map(({ mean }) => mean))), spread: rounded(spread), weight: 1 };
}

/** The weights add up to 1, so a score reads as a number of spreads. */
function withWeights(model, weights) {
  const total = sum(Object.values(weights));
  const terms = Object.entries(model).map(([name, term]) => [
    name,
    { ...term, weight: rounded(weights[name] / total) },
  ]);
  return Object.fromEntries(terms);
}

/** How many degraded runs score above one of the highest healthy ones, on average. */
function catches(model, { healthy, degraded }) {
  const count = Math.max(TOP_COUNT, Math.round(TOP_SHARE * healthy.length));
  const thresholds = healthy.map((run) => peakOf(model, run)).sort((first, second) => second - first);
  const peaks = degraded.map((run) => peakOf(model, run));
  return average(thresholds.slice(0, count).map((threshold) => peaks.filter((peak) => peak > threshold).length));
}

function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

function average(values) {
  return sum(values) / values.length;
}
