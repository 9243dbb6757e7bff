import type { Place, Step } from '../../model/step.ts';

/** Where and when something stands in its session. */
export interface Moment extends Place {
  /** Grows with each step. A command's parts share its step's whole number, and differ in the fraction. */
  order: number;
  /** How many prompts the user had given. */
  turn: number;
  time?: number;
  agent?: string;
}

export function momentOf(step: Step, order: number, turn: number): Moment {
  return { file: step.file, line: step.line, time: step.time, agent: step.agent, order, turn };
}
