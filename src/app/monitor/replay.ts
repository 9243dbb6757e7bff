import type { Assessment } from '../../model/monitor.ts';
import { assess, newMonitor } from '../../monitor/monitor.ts';
import type { Setup } from '../../monitor/setup.ts';
import { readUnlabelledRuns } from './runs-file.ts';
import { loadSetup } from './setup.ts';
import { type SavedRun, savedRuns } from './source.ts';

export interface ReplayOptions {
  /** The path of the settings. */
  config?: string;
  /** The path of a profile. */
  profile?: string;
}

/** It has no `recovery`: the agent of a saved run never heard the advice, so nothing that it did next was one. */
export type ReplayedStep = Omit<Assessment, 'recovery'>;

export interface ReplayedRun {
  id: string;
  steps: ReplayedStep[];
}

/** What the monitor would have made of each run of a runs file, a transcript or a folder. It writes no state. */
export async function* replay(path: string, options: ReplayOptions): AsyncIterable<ReplayedRun> {
  const setup = await loadSetup(options);
  for await (const run of savedRuns(path, readUnlabelledRuns)) {
    const { steps } = await assessRun(run, setup);
    yield { id: run.id, steps };
  }
}

export async function assessRun(run: SavedRun, setup: Setup): Promise<{ steps: ReplayedStep[]; measures: number[][] }> {
  const state = newMonitor(run.goal);
  const steps: ReplayedStep[] = [];
  const measures: number[][] = [];
  for await (const step of run.steps) {
    const assessed = await assess(state, step, setup);
    const { recovery: _imagined, ...assessment } = assessed.assessment;
    steps.push(assessment);
    measures.push(assessed.measures);
  }
  return { steps, measures };
}
