import { groupBy } from '../model/group.ts';
import type { Firing } from '../model/monitor.ts';
import type { Setup } from './setup.ts';

/** The risk that raises an alarm at ordinary criticality. */
export const ALARM_RISK = 0.5;
/** No count of steps is worth more. */
export const MAX_COUNTED_RISK = 0.95;

/** What is added to a risk before it is held against a threshold. */
export const LEANS: Record<Setup['criticality'], number> = { low: -0.15, normal: 0, high: 0.1 };

/** How much a second pattern adds. Signals of one pattern mostly see the same steps, so only their gravest counts. */
const SUPPORT = 0.25;
/** How much of a sudden rise counts on top of the risk itself. */
const RISE_BONUS = 0.1;
/** The share of each step's risk in the trend that a rise is measured from. */
const TREND_RATE = 0.4;

/** Weighs firings, gravest first, into one risk from 0 to 1. */
export function combineRisks(firings: readonly Firing[]): number {
  const [gravest = 0, ...others] = [...groupBy(firings, ({ pattern }) => pattern).values()].map(([{ risk }]) => risk);
  return others.reduce((total, risk) => total + (1 - total) * SUPPORT * risk, gravest);
}

/** What is held against a signal's threshold. A risk that has just jumped counts for more than one that crept up. */
export function urgencyOf(firing: Firing, firings: readonly Firing[], trend: number): number {
  const lesser = firings.filter((other) => other !== firing && other.risk <= firing.risk);
  const risk = combineRisks([firing, ...lesser]);
  return risk + RISE_BONUS * Math.max(0, risk - trend);
}

export function followTrend(trend: number, risk: number): number {
  return trend + TREND_RATE * (risk - trend);
}

/** The risk of a sign that grows with a count: `ALARM_RISK` at `alarmAt`, and `growth` for each one more or less. */
export function riskOfCount(count: number, alarmAt: number, growth: number): number {
  return Math.min(MAX_COUNTED_RISK, ALARM_RISK + growth * (count - alarmAt));
}
