import type { AgentStep, Firing } from '../model/monitor.ts';
import type { Agenda } from './agenda.ts';
import { clip } from './fingerprint.ts';
import { alarmThreshold, combineRisks, followTrend, urgency } from './risk.ts';
import type { Setup } from './setup.ts';
import type { Scene, Signal } from './signal.ts';
import { SIGNALS } from './signals/index.ts';
import { type Trace, traceStep } from './trace.ts';

/** Plain JSON of a bounded size. */
export interface DetectorState {
  /** How many steps it has seen. */
  steps: number;
  /** The first step since the last reset. */
  start: number;
  recent: Trace[];
  /** By signal. */
  memories: Record<string, unknown>;
  /** The risk of the latest steps, smoothed. */
  trend: number;
}

export interface Detection {
  index: number;
  risk: number;
  isAlarm: boolean;
  /** The gravest first. Never empty in an alarm. */
  signals: Firing[];
  /** All that calibration needs of the step. */
  measures: number[];
}

const RECENT_STEPS = 24;
/** Costly signals see every step while their baselines are learned, and then one in `CALM_INTERVAL`. */
const LEARNING_STEPS = 12;
const CALM_INTERVAL = 3;
const CALM_RISK = 0.1;

export function newDetector(): DetectorState {
  return { steps: 0, start: 0, recent: [], memories: {}, trend: 0 };
}

/** After a roll-back or a restart, baselines and memories begin anew. The count of steps goes on. */
export function resetDetector(state: DetectorState): void {
  Object.assign(state, newDetector(), { steps: state.steps, start: state.steps });
}

export async function detect(state: DetectorState, step: AgentStep, agenda: Agenda, setup: Setup): Promise<Detection> {
  const index = state.steps++;
  state.recent = [...state.recent.slice(1 - RECENT_STEPS), traceStep(step, index, state.recent)];
  const scene: Scene = { index, step: clipStep(step), recent: state.recent, agenda, setup };
  const age = index - state.start;
  const isDense = age < LEARNING_STEPS || age % CALM_INTERVAL === 0 || Boolean(step.user) || state.trend > CALM_RISK;
  const signals: Firing[] = [];
  for (const signal of SIGNALS) {
    const firing = signal.isCostly && !isDense ? undefined : await consult(signal, scene, state);
    if (firing) signals.push(firing);
  }
  signals.sort((first, second) => second.risk - first.risk);
  const risk = combineRisks(signals);
  const pressure = urgency(risk, state.trend);
  state.trend = followTrend(state.trend, risk);
  const isAlarm = signals[0] !== undefined && pressure >= alarmThreshold(setup, signals[0].signal);
  return { index, risk, isAlarm, signals, measures: [pressure] };
}

async function consult(signal: Signal<unknown>, scene: Scene, state: DetectorState): Promise<Firing | undefined> {
  const weight = scene.setup.weights[signal.name] ?? 1;
  if (weight === 0) return undefined;
  if (signal.remember) state.memories[signal.name] ??= signal.remember();
  try {
    const report = await signal.observe(scene, state.memories[signal.name]);
    return report && { signal: signal.name, ...report, risk: Math.min(1, report.risk * weight) };
  } catch (error) {
    if (signal.isCostly) return undefined;
    throw error;
  }
}

function clipStep(step: AgentStep): AgentStep {
  const clipped = { ...step };
  for (const field of ['user', 'thought', 'input', 'output'] as const) {
    const text = step[field];
    if (text !== undefined) clipped[field] = clip(text);
  }
  return clipped;
}
