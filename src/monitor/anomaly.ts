import { type Baseline, deviation, learn, newBaseline } from './baseline.ts';
import type { Signal } from './signal.ts';

/** A number that is read from each thought, and is higher the worse the thought is. */
interface Gauge {
  name: string;
  /** Undefined for a thought that is too short to tell. */
  measure(thought: string): number | undefined;
  /** The least difference that means something. */
  minSpread: number;
  /** The risk of one odd thought, of two in a row, and so on. */
  risks: number[];
  explanation: string;
}

interface Memory {
  baseline: Baseline;
  /** The latest odd thoughts in a row. */
  steps: number[];
}

const LEARNING_THOUGHTS = 6;
const MIN_DEVIATION = 4;

/** A signal for thoughts that lie far above the baseline of the run's first ones. */
export function anomalySignal({ name, measure, minSpread, risks, explanation }: Gauge): Signal<Memory> {
  return {
    name,
    remember: () => ({ baseline: newBaseline(), steps: [] }),
    observe({ step, index }, memory) {
      if (step.user) memory.steps = [];
      if (!step.thought) return undefined;
      const value = measure(step.thought);
      const isLearning = memory.baseline.count < LEARNING_THOUGHTS;
      if (isLearning && value !== undefined) learn(memory.baseline, value);
      const isOdd = !isLearning && value !== undefined && deviation(memory.baseline, value, minSpread) >= MIN_DEVIATION;
      memory.steps = isOdd ? [...memory.steps, index].slice(-risks.length) : [];
      const risk = risks[memory.steps.length - 1];
      if (risk === undefined) return undefined;
      return { pattern: 'quality', risk, evidence: 'score', steps: memory.steps, explanation };
    },
  };
}
