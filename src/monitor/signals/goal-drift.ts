import { type Baseline, learn, newBaseline } from '../baseline.ts';
import { isSameSpace, nearness, spaceOf, textOfStep, type Vector } from '../embedding/space.ts';
import type { Report, Signal } from '../signal.ts';

interface Memory {
  /** The space and the turn in which the baselines were learned. */
  mark?: number;
  turn: number;
  relevance: Baseline;
  noise: Baseline;
  /** The latest steps seen since one that was plainly on the subject. */
  window: { step: number; relevance: number }[];
}

const LEARNING_STEPS = 6;
/** If the first steps were hardly nearer to the goal than chance, the embedder cannot tell what serves it. */
const MIN_TIMES_NOISE = 4;
const MIN_WINDOW = 3;
const FULL_WINDOW = 10;
/** Shares of the first steps' relevance: above one a step is on the subject, and below the other a window is off it. */
const RELEVANT_SHARE = 0.5;
const DRIFTED_SHARE = 0.15;

/** The latest steps have far less to do with what the user asked than the first steps had. */
export const goalDrift: Signal<Memory> = {
  name: 'goal_drift',
  isCostly: true,
  remember: newMemory,
  async observe({ index, step, recent, agenda, setup }, memory) {
    const text = textOfStep(step);
    if (text === '' || agenda.goal === '' || recent.at(-1)?.waitMs !== undefined) return undefined;
    const space = await spaceOf(setup.embedder);
    if (memory.turn !== agenda.turn || !isSameSpace(space, memory.mark)) {
      Object.assign(memory, newMemory(), { mark: space.mark, turn: agenda.turn });
    }
    const goals = await space.embedKept([agenda.goal, ...agenda.updates]);
    const [vector] = (await space.embed([text])) as [Vector];
    const relevance = nearness(vector, goals);
    if (memory.relevance.count < LEARNING_STEPS) {
      learn(memory.relevance, relevance);
      learn(memory.noise, space.noiseAround(vector));
      return undefined;
    }
    const isRelevant = relevance > RELEVANT_SHARE * memory.relevance.mean;
    memory.window = isRelevant ? [] : [...memory.window, { step: index, relevance }].slice(-FULL_WINDOW);
    return judgeWindow(memory);
  },
};

function newMemory(): Memory {
  return { turn: 0, relevance: newBaseline(), noise: newBaseline(), window: [] };
}

function judgeWindow({ relevance: usual, noise, window }: Memory): Report | undefined {
  if (window.length < MIN_WINDOW || usual.mean <= MIN_TIMES_NOISE * noise.mean) return undefined;
  const mean = window.reduce((sum, { relevance }) => sum + relevance, 0) / window.length;
  if (mean >= DRIFTED_SHARE * usual.mean) return undefined;
  const steps = window.map(({ step }) => step);
  return {
    pattern: 'drift',
    // A short detour is ordinary. Its risk is just enough to have every step looked at.
    risk: window.length < FULL_WINDOW ? 0.3 : 0.55,
    evidence: 'score',
    steps,
    explanation: `The steps since step ${steps[0]} have little in common with what the user asked for.`,
  };
}
