import { RunRecorder } from '../../../src/app/monitor/records.ts';
import type { Ledger } from '../../../src/ledger/types.ts';
import type { AgentRun, Assessment, Level } from '../../../src/model/monitor.ts';
import { assess, newMonitor } from '../../../src/monitor/monitor.ts';
import { DEFAULT_SETUP } from '../../../src/monitor/setup.ts';

export const ADVICE = 'saydid: try another way.';

export function loopingRun(id: string, length = 12): AgentRun {
  const step = { tool: 'bash', input: 'npm test', output: 'Error: cannot find module cart', exitCode: 1, error: true };
  return { id, goal: 'Fix the tests', steps: Array.from({ length }, () => step), label: { success: false } };
}

export function healthyRun(id: string): AgentRun {
  const steps = [
    { tool: 'read', input: 'cart.ts', output: 'export const total = 1;' },
    { tool: 'bash', input: 'npm test', output: '3 passed', exitCode: 0 },
  ];
  return { id, goal: 'Check the cart tests', steps, label: { success: true } };
}

export function toLines(runs: readonly object[]): string {
  return runs.map((run) => `${JSON.stringify(run)}\n`).join('');
}

export function assessment(step: number, level: Level = 0, fields: Partial<Assessment> = {}): Assessment {
  const calm: Assessment = { step, level, risk: 0.1, reason: 'calm', explanation: 'Calm.', patterns: [], signals: [] };
  if (level === 0) return { ...calm, ...fields };
  const explanation = '`ls` ran 4 times.';
  return {
    ...calm,
    risk: 0.8,
    reason: 'alarm',
    explanation,
    patterns: ['repetition'],
    signals: [{ signal: 'repeat', pattern: 'repetition', risk: 0.8, evidence: 'hard', steps: [step], explanation }],
    advice: ADVICE,
    ...fields,
  };
}

interface Script {
  id: string;
  cwd: string;
  /** Of an intervention at step 2. */
  level?: Level;
  /** How it settles at step 8. */
  worked?: boolean;
  discarded?: number;
}

/** Records a live run of ten steps, with the measures of a real step. */
export async function recordRun(ledger: Ledger, { id, cwd, level = 0, worked, discarded }: Script): Promise<void> {
  const { measures } = await assess(newMonitor('Goal'), { tool: 'bash', input: 'ls' }, DEFAULT_SETUP);
  const recorder = new RunRecorder(ledger, id, cwd);
  recorder.noteGoal(`Goal of ${id}`);
  for (let step = 0; step < 10; step++) {
    const isSettled = step === 8 && worked !== undefined;
    const recovery = {
      step: 2,
      level,
      patterns: ['repetition' as const],
      worked: worked === true,
      stepsLost: worked ? 1 : 4,
    };
    await recorder.note(assessment(step, step === 2 ? level : 0, isSettled ? { recovery } : {}), measures);
    if (step === 2 && discarded !== undefined) recorder.noteDiscarded(2, discarded);
  }
  await recorder.end();
}
