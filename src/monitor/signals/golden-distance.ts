import { spaceOf } from '../embedding/space.ts';
import { textOfStep } from '../embedding/step-text.ts';
import { chooseGuide, type Guide, stepsOf } from '../golden.ts';
import type { Signal } from '../signal.ts';

interface Memory {
  /** The space, the turn and the number of golden runs for which the guide was chosen. */
  mark?: number;
  turn: number;
  goldenCount: number;
  guide?: Guide;
  /** The latest steps seen, as long as each was far from every golden step. */
  farSteps: number[];
}

/** The share of the golden steps' own nearness below which a step is far. */
const FAR_SHARE = 0.4;
const MIN_FAR_STEPS = 3;
const ALARMING_FAR_STEPS = 6;

/** Step after step is unlike anything in the golden runs that had a goal like this one. */
export const goldenDistance: Signal<Memory> = {
  name: 'golden_distance',
  isCostly: true,
  remember: () => ({ turn: 0, goldenCount: 0, farSteps: [] }),
  async observe({ index, step, recent, agenda, setup: { golden, embedder } }, memory) {
    if (golden.length === 0 || agenda.goal === '' || recent.at(-1)?.waitMs !== undefined) return undefined;
    const space = await spaceOf(embedder);
    const isCurrent = memory.turn === agenda.turn && memory.goldenCount === golden.length && space.hasMark(memory.mark);
    if (!isCurrent) {
      const guide = await chooseGuide(golden, agenda.updates.at(-1) ?? agenda.goal, space);
      Object.assign(memory, { mark: space.mark, turn: agenda.turn, goldenCount: golden.length, guide, farSteps: [] });
    }
    const { guide } = memory;
    const text = textOfStep(step);
    if (!guide || guide.usualNearness <= 0 || text === '') return undefined;

    const [goldenSteps, [point]] = await Promise.all([stepsOf(golden, guide.runs, space), space.embed([text])]);
    const isFar = point !== undefined && space.nearness(point, goldenSteps) < FAR_SHARE * guide.usualNearness;
    memory.farSteps = isFar ? [...memory.farSteps, index].slice(-ALARMING_FAR_STEPS) : [];
    if (memory.farSteps.length < MIN_FAR_STEPS) return undefined;
    return {
      pattern: 'drift',
      risk: memory.farSteps.length < ALARMING_FAR_STEPS ? 0.3 : 0.55,
      evidence: 'score',
      steps: memory.farSteps,
      explanation: `The steps since step ${memory.farSteps[0]} are unlike those of the good runs that had a goal like this one.`,
    };
  },
};
