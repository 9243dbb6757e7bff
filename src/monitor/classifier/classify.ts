import type { Firing } from '../../model/monitor.ts';
import type { Measures } from '../measures.ts';
import type { Classifier } from '../profile.ts';
import type { Scene } from '../signal.ts';
import { indexesOf, sinceUser } from '../streaks.ts';
import { FEATURES, type Feature } from './features.ts';
import { TRAINED } from './weights.ts';

/** Its name among the signals. */
export const CLASSIFIER = 'classifier';

/** How much score the criticality's lean is worth. */
const SCORE_PER_LEAN = 4;
/** How fast the risk rises as the score passes the threshold. */
const STEEPNESS = 1.5;
const MIN_REPORTED_RISK = 0.25;
/** A score is never as sure as a loop on record. */
const MAX_RISK = 0.8;
const LISTED_STEPS = 4;

const EXPLANATIONS: Record<Feature, string> = {
  error_rate: 'Many of the latest calls failed.',
  same_call_rate: 'Many of the latest calls had been made before.',
  same_error_rate: 'Many of the latest calls failed with an error that had been seen before.',
  same_thought_rate: 'Much of the latest reasoning had been given before.',
  risk_rate: 'Several of the latest steps showed signs of being stuck.',
  thought_words: 'The task has taken more reasoning than in most successful runs.',
  words: 'The task has taken more work than in most successful runs.',
};

/** The classifier's report on a step. Its risk is `ALARM_RISK` where the score meets the threshold. */
export function classify(measures: Measures, { setup, recent }: Scene): Firing | undefined {
  const classifier = setup.profile?.classifier ?? TRAINED.builtIn;
  const margin = scoreOf(classifier.features, measures) - classifier.threshold;
  const weight = setup.weights[CLASSIFIER] ?? 1;
  const risk = Math.min(MAX_RISK, weight / (1 + Math.exp(-STEEPNESS * margin)));
  if (risk < MIN_REPORTED_RISK) return undefined;
  const parts = partsOf(classifier.features, measures);
  const leading = FEATURES[parts.indexOf(Math.max(...parts))] ?? 'risk_rate';
  return {
    signal: CLASSIFIER,
    pattern: 'no_progress',
    risk,
    evidence: 'score',
    steps: indexesOf(sinceUser(recent).slice(-LISTED_STEPS)),
    explanation: EXPLANATIONS[leading],
  };
}

export function scoreOf(terms: Classifier['features'], measures: Measures): number {
  return partsOf(terms, measures).reduce((score, part) => score + part, measures.lean * SCORE_PER_LEAN);
}

function partsOf(terms: Classifier['features'], { features }: Measures): number[] {
  return FEATURES.map((name, at) => {
    const term = terms[name];
    const value = features[at];
    return term && value !== undefined ? (term.weight * (value - term.mean)) / term.spread : 0;
  });
}
