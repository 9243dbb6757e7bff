import { inBrief } from '../meaning/brief.ts';
import { matches, momentOf } from '../rules/condition.ts';
import type { Signal } from '../signal.ts';
import { hasFailed } from '../trace.ts';

interface Memory {
  turn: number;
  /** By name. */
  done: string[];
  /** Since the last key action or the user's last word. Waiting does not count. */
  idleSteps: number;
}

const DEFAULT_WITHIN = 20;

/** Many steps pass, and none of the actions that the task needs gets done. */
export const keyActionOverdue: Signal<Memory> = {
  name: 'key_action_overdue',
  remember: () => ({ turn: 0, done: [], idleSteps: 0 }),
  forget(memory) {
    memory.idleSteps = 0;
  },
  observe({ index, step, recent, agenda, setup: { keyActions } }, memory) {
    const open = keyActions.filter(({ name }) => !memory.done.includes(name));
    const [next] = open;
    if (!next) return undefined;
    const moment = momentOf(step);
    const done = hasFailed(step) ? [] : open.filter(({ match }) => matches(match, moment));
    memory.done.push(...done.map(({ name }) => name));
    if (done.length > 0 || memory.turn !== agenda.turn) Object.assign(memory, { turn: agenda.turn, idleSteps: 0 });
    if (done.length > 0 || recent.at(-1)?.waitMs !== undefined) return undefined;

    memory.idleSteps += 1;
    const within = next.within ?? DEFAULT_WITHIN;
    if (memory.idleSteps < within) return undefined;
    const progress = `${keyActions.length - open.length} of ${keyActions.length} are done, and the next is "${inBrief(next.name)}"`;
    return {
      pattern: 'no_progress',
      risk: Math.min(0.8, (0.55 * memory.idleSteps) / within),
      evidence: 'specific',
      steps: [index],
      explanation: `${memory.idleSteps} steps have passed without a key action: ${progress}.`,
    };
  },
};
