import type { Level, Pattern } from '../model/monitor.ts';

/** What calibration learned of one kind of run. It is stored as JSON, so everything in it goes by name. */
export interface Profile {
  format: 1;
  /** The share of successful runs that it was allowed to interrupt. */
  falseAlarms: number;
  /** It replaces the built-in one. */
  classifier: Classifier;
  /** By signal: the risk that it needs for an alarm, where the usual one gave too many false alarms. */
  thresholds: Record<string, number>;
  /** The first and the highest level of recovery for a pattern. */
  levels?: Partial<Record<Pattern, { first: Level; max: Level }>>;
}

/** A linear score of a step's features. */
export interface Classifier {
  /** A feature that this version does not know counts as being at its mean. */
  features: Record<string, Term>;
  /** A score of at least this raises an alarm. */
  threshold: number;
}

export interface Term {
  mean: number;
  spread: number;
  /** Of each spread that the feature lies above its mean. */
  weight: number;
}

/** What training gives. */
export interface Trained {
  /** For runs with no profile. It weighs nothing that grows with a run's length. */
  builtIn: Classifier;
  /** The weights that calibration chooses among. */
  models: Classifier['features'][];
}
