import type { Firing } from '../model/monitor.ts';
import type { Scene, Signal } from './signal.ts';
import { SIGNALS } from './signals/index.ts';

/** Each signal's memory, by its name. */
export type Memories = Record<string, unknown>;

/** Shows a step to the signals, and gives their weighted reports, gravest first. */
export async function consultSignals(scene: Scene, memories: Memories, withCostly: boolean): Promise<Firing[]> {
  const firings: Firing[] = [];
  for (const signal of SIGNALS) {
    if (signal.isCostly && !withCostly) continue;
    const firing = await consult(signal, scene, memories);
    if (firing) firings.push(firing);
  }
  return firings.sort(gravestFirst);
}

export function gravestFirst(first: Firing, second: Firing): number {
  return second.risk - first.risk;
}

async function consult(signal: Signal<unknown>, scene: Scene, memories: Memories): Promise<Firing | undefined> {
  const weight = scene.setup.weights[signal.name] ?? 1;
  if (weight === 0) return undefined;
  if (signal.remember) memories[signal.name] ??= signal.remember();
  try {
    const report = await signal.observe(scene, memories[signal.name]);
    return report && { signal: signal.name, ...report, risk: Math.min(1, report.risk * weight) };
  } catch (error) {
    // An embedder that is down must not silence the other signals.
    if (signal.isCostly) return undefined;
    throw error;
  }
}
