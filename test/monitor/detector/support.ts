import type { AgentStep, Firing } from '../../../src/model/monitor.ts';
import { newAgenda } from '../../../src/monitor/agenda.ts';
import { type Detection, detect, newDetector } from '../../../src/monitor/detect.ts';
import { DEFAULT_SETUP, type Setup } from '../../../src/monitor/setup.ts';

const GOAL = 'Fix the parser module and make its tests pass.';

export async function watch(
  steps: AgentStep[],
  setup: Partial<Setup> = {},
  state = newDetector(),
): Promise<Detection[]> {
  const detections: Detection[] = [];
  for (const step of steps) detections.push(await detect(state, step, newAgenda(GOAL), { ...DEFAULT_SETUP, ...setup }));
  return detections;
}

export async function alarmsOf(steps: AgentStep[], setup: Partial<Setup> = {}): Promise<number[]> {
  return (await watch(steps, setup)).filter(({ isAlarm }) => isAlarm).map(({ index }) => index);
}

/** A signal's report on the last step. */
export async function lastFiring(
  name: string,
  steps: AgentStep[],
  setup: Partial<Setup> = {},
): Promise<Firing | undefined> {
  return (await watch(steps, setup)).at(-1)?.signals.find(({ signal }) => signal === name);
}

export function times(count: number, make: (index: number) => AgentStep | AgentStep[]): AgentStep[] {
  return Array.from({ length: count }, (_, index) => make(index)).flat();
}

export function shell(input: string, output: string, exitCode = 0): AgentStep {
  return { tool: 'shell', input, output, exitCode };
}

export function edit(removed: string, added: string, path = 'src/parser.ts'): AgentStep {
  return { tool: 'edit', edit: { path, removed, added }, output: 'ok' };
}

export function healthyStep(index: number): AgentStep {
  const steps = [
    shell(`cat src/parser/part${index}.ts`, `export const part${index} = ${index};`),
    edit(`part${index - 1}`, `piece${index}`, `src/parser/part${index - 1}.ts`),
    shell(`npm test -- parser/part${index}`, `${index % 7} tests failed in part${index}`, index % 7 === 0 ? 0 : 1),
    shell('npm test', 'All parser tests pass.'),
  ];
  return { ...steps[index % steps.length], thought: `Part ${index} of the parser module is next, then its tests.` };
}
