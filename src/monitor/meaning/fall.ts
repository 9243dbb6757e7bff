import { deviation, learn, newBaseline } from '../baseline.ts';
import type { Report, Scene } from '../signal.ts';

/** Something that an agent rates, or shows in its wording. */
export interface Gauge {
  /** As in "Your confidence fell". */
  name: string;
  pattern: Report['pattern'];
  field: 'confidenceScore' | 'feasibility';
  /** What an agent that gives no number says when it is low. */
  lowWording: RegExp;
  /** As in "3 of your last 4 thoughts say that you are lost". */
  lowMeaning: string;
}

export interface FallMemory {
  turn: number;
  /** The latest ratings before any fall, so that a slow decline moves them along. */
  usual: number[];
  /** The latest steps of a fall that goes on. */
  lowSteps: number[];
  /** The latest thoughts with no rating. */
  thoughts: { step: number; isLow: boolean }[];
}

const USUAL_RATINGS = 4;
const MIN_RATINGS = 2;
const MIN_FALL = 0.3;
/** In the agent's own standard deviations, so that one whose ratings always swing is left alone. */
const MIN_DEVIATION = 3;
const MIN_SPREAD = 0.05;
const WINDOW = 4;
const MIN_LOW_THOUGHTS = 3;

export function newFallMemory(): FallMemory {
  return { turn: 0, usual: [], lowSteps: [], thoughts: [] };
}

/** Reports a sudden fall, and goes on doing so while the gauge stays low. */
export function watchFall(gauge: Gauge, { index, step, agenda }: Scene, memory: FallMemory): Report | undefined {
  // A new request may simply be harder.
  if (memory.turn !== agenda.turn) Object.assign(memory, newFallMemory(), { turn: agenda.turn });
  const rating = step.metadata?.[gauge.field];
  if (rating !== undefined) return watchRating(gauge, rating, index, memory);
  return step.thought ? watchWording(gauge, step.thought, index, memory) : undefined;
}

function watchRating({ name, pattern }: Gauge, rating: number, index: number, memory: FallMemory): Report | undefined {
  const baseline = newBaseline();
  for (const usual of memory.usual) learn(baseline, usual);
  const fall = baseline.mean - rating;
  if (baseline.count < MIN_RATINGS || fall < MIN_FALL || -deviation(baseline, rating, MIN_SPREAD) < MIN_DEVIATION) {
    memory.usual = [...memory.usual, rating].slice(-USUAL_RATINGS);
    memory.lowSteps = [];
    return undefined;
  }
  memory.lowSteps = [...memory.lowSteps, index].slice(-WINDOW);
  return {
    pattern,
    // One honest "I am less sure of this" raises an alarm only if the fall is steep.
    risk: Math.min(0.7, fall * 0.8 + 0.15 * (memory.lowSteps.length - 1)),
    evidence: 'score',
    steps: memory.lowSteps,
    explanation: `Your ${name} fell from ${baseline.mean.toFixed(2)} to ${rating.toFixed(2)}.`,
  };
}

function watchWording(gauge: Gauge, thought: string, index: number, memory: FallMemory): Report | undefined {
  const isLow = gauge.lowWording.test(thought);
  memory.thoughts = [...memory.thoughts, { step: index, isLow }].slice(-WINDOW);
  const steps = memory.thoughts.filter((earlier) => earlier.isLow).map(({ step }) => step);
  if (!isLow || steps.length < MIN_LOW_THOUGHTS) return undefined;
  const explanation = `${steps.length} of your last ${memory.thoughts.length} thoughts say that ${gauge.lowMeaning}.`;
  return { pattern: gauge.pattern, risk: steps.length === WINDOW ? 0.5 : 0.35, evidence: 'score', steps, explanation };
}
