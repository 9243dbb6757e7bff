import { Witness } from '../../../src/app/handoff/witness.ts';
import type { AgentStep } from '../../../src/model/monitor.ts';

export const PASSING = '===== 3 passed in 0.10s =====';
export const FAILING = '===== 1 failed, 2 passed in 0.10s =====';

export function witnessOf(steps: AgentStep[], cwd = '/home/nobody/shop'): Witness {
  const witness = new Witness({ id: 'run', cwd });
  for (const [index, step] of steps.entries()) witness.take(step, index);
  return witness;
}

export function shell(script: string, output = '', rest: AgentStep = { exitCode: 0 }): AgentStep {
  return { tool: 'shell', input: script, output, ...rest };
}

export function call(tool: string, input: object = {}, output = 'ok', rest: AgentStep = {}): AgentStep {
  return { tool, input: JSON.stringify(input), output, ...rest };
}

export function edit(path: string, added = 'total = 2', removed = 'total = 1'): AgentStep {
  return { tool: 'edit', edit: { path, added, removed } };
}
