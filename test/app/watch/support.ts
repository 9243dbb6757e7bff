import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type Assessment, openWatch, type StepInput, type WatchOptions } from '../../../src/index.ts';
import { scratchFolder } from '../../support/scratch.ts';

export const GOAL = 'Make the checkout tests pass.';
export const FORMAT = { say: (text: string) => text, isSystem: (message: string) => message === 'system' };

export const FAILING: StepInput = {
  thought: 'Let me run the migration.',
  tool: 'bash',
  input: './migrate --apply',
  output: 'error: relation "orders" already exists',
  exitCode: 1,
};

/** A hand-written loop whose messages are plain strings. */
export async function startLoop(options: WatchOptions = {}) {
  const cwd = scratchFolder();
  const home = join(scratchFolder(), 'state');
  const assessments: Assessment[] = [];
  const errors: unknown[] = [];
  const watch = await openWatch({
    goal: GOAL,
    cwd,
    home,
    patienceMs: 10_000,
    onAssessment: (assessment) => assessments.push(assessment),
    onError: (error) => errors.push(error),
    ...options,
  });
  onTestFinished(() => watch.close());

  const history = ['system', GOAL];
  let shown = await watch.steer(history, FORMAT);

  /** One model turn with these calls. It gives what the model is sent next. */
  async function turn(...steps: StepInput[]) {
    for (const step of steps) {
      history.push(`call ${step.input}`, `result ${step.output}`);
      watch.observe(step);
    }
    shown = await watch.steer(history, FORMAT);
    return shown;
  }

  /** Fails in the same way until the monitor next reaches the level. */
  async function loopUntil(level: number) {
    for (let count = 0; count < 60; count++) {
      await turn(FAILING);
      if (assessments.at(-1)?.level === level) return shown;
    }
    throw new Error(`Level ${level} was never reached: ${assessments.map((assessment) => assessment.level).join('')}`);
  }

  async function say(text: string) {
    history.push(text);
    watch.hear(text);
    return turn();
  }
  return { watch, cwd, home, history, assessments, errors, turn, loopUntil, say };
}
