import { type Measures, rounded, signalCode } from '../measures.ts';
import type { Profile } from '../profile.ts';
import { ALARM_RISK } from '../risk.ts';
import { SIGNALS } from '../signals/index.ts';

type Thresholds = Profile['thresholds'];

/** A run, as calibration works with it. */
export interface MeasuredRun {
  steps: Measures[];
  /** By signal: its highest urgency. */
  peaks: Map<string, number>;
  isFeedback: boolean;
}

/** A threshold is raised this far above a false alarm, so that one much like it passes too. */
const CLEARANCE = 0.02;

const NAMES = new Map(SIGNALS.map(({ name }) => [signalCode(name), name]));

export function measureRun(steps: Measures[], isFeedback: boolean): MeasuredRun {
  const peaks = new Map<string, number>();
  for (const [code, urgency] of steps.flatMap(({ urgencies }) => urgencies)) {
    const name = NAMES.get(code);
    if (name !== undefined) peaks.set(name, Math.max(urgency, peaks.get(name) ?? 0));
  }
  return { steps, peaks, isFeedback };
}

export function tripsRules({ peaks }: MeasuredRun, thresholds: Thresholds): boolean {
  return [...peaks].some(([name, peak]) => peak >= (thresholds[name] ?? ALARM_RISK));
}

/** Raises signals' thresholds until no marked run trips one, and at most `allowed` of the others do, the gravest. */
export function fitThresholds(healthy: MeasuredRun[], allowed: number): Thresholds {
  const thresholds: Thresholds = {};
  for (const run of healthy.filter(({ isFeedback }) => isFeedback)) letPass(run, thresholds);
  const tripping = healthy.filter((run) => tripsRules(run, thresholds));
  const gravestFirst = tripping.sort((first, second) => highestPeak(second) - highestPeak(first));
  for (const run of gravestFirst.slice(allowed)) letPass(run, thresholds);
  return thresholds;
}

function letPass({ peaks }: MeasuredRun, thresholds: Thresholds): void {
  for (const [name, peak] of peaks) {
    if (peak >= (thresholds[name] ?? ALARM_RISK)) thresholds[name] = rounded(peak + CLEARANCE);
  }
}

function highestPeak({ peaks }: MeasuredRun): number {
  return Math.max(...peaks.values());
}
