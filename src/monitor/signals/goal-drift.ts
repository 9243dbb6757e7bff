import { type Baseline, learn, newBaseline } from '../baseline.ts';
import { type Point, spaceOf } from '../embedding/space.ts';
import { textOfStep } from '../embedding/step-text.ts';
import { mean } from '../embedding/vector.ts';
import type { Report, Signal } from '../signal.ts';

interface Memory {
  /** The space and the turn in which the baselines were learned. */
  mark?: number;
  turn: number;
  relevance: Baseline;
  noise: Baseline;
  /** The latest steps seen since one that was plainly on the subject. */
  window: { step: number; relevance: number }[];
  /** Once a full window is off the subject, only a step that is on it ends the drift. */
  isAdrift: boolean;
}

const LEARNING_STEPS = 6;
/** If the first steps were hardly nearer to the goal than chance, the embedder cannot tell what serves it. */
const MIN_TIMES_NOISE = 4;
const MIN_WINDOW = 3;
const FULL_WINDOW = 12;
/** Shares of the first steps' relevance: above one a step is on the subject, and below the other a window is off it. */
const RELEVANT_SHARE = 0.4;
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
    if (memory.turn !== agenda.turn || !space.hasMark(memory.mark)) {
      Object.assign(memory, newMemory(), { mark: space.mark, turn: agenda.turn });
    }
    const goals = await space.embedKept([agenda.goal, ...agenda.updates]);
    const [point] = (await space.embed([text])) as [Point];
    const relevance = space.nearness(point, goals);
    if (memory.relevance.count < LEARNING_STEPS) {
      learn(memory.relevance, relevance);
      learn(memory.noise, space.noiseAround(point));
      return undefined;
    }
    const isRelevant = relevance > RELEVANT_SHARE * memory.relevance.mean;
    memory.window = isRelevant ? [] : [...memory.window, { step: index, relevance }].slice(-FULL_WINDOW);
    const isAway = !isRelevant && (memory.isAdrift || isOffSubject(memory));
    memory.isAdrift = isAway && memory.window.length === FULL_WINDOW;
    return isAway ? report(memory) : undefined;
  },
};

function newMemory(): Memory {
  return { turn: 0, relevance: newBaseline(), noise: newBaseline(), window: [], isAdrift: false };
}

function isOffSubject({ relevance: usual, noise, window }: Memory): boolean {
  if (window.length < MIN_WINDOW || usual.mean <= MIN_TIMES_NOISE * noise.mean) return false;
  return mean(window.map(({ relevance }) => relevance)) < DRIFTED_SHARE * usual.mean;
}

function report({ window, isAdrift }: Memory): Report {
  const steps = window.map(({ step }) => step);
  return {
    pattern: 'drift',
    // A short detour is ordinary. Its risk is just enough to have every step looked at.
    risk: isAdrift ? 0.55 : 0.3,
    evidence: 'score',
    steps,
    explanation: `The steps since step ${steps[0]} have little in common with what the user asked for.`,
  };
}
