/** Stays with a started command until its whole tree has ended, and gathers the facts. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { ProcessInfo } from '../model/run.ts';
import type { Facts } from './arbiter.ts';
import { detect, type Intervention, type Watched } from './detect.ts';
import type { Settings } from './options.ts';
import type { Tree } from './platform/types.ts';
import type { Exit, Started } from './start.ts';
import { type Kill, settle, terminate } from './terminate.ts';

export interface Attendance extends Pick<Facts, 'intervention' | 'diagnosis' | 'exit' | 'kill'> {
  leftRunning: ProcessInfo[];
}

/** Leftovers were not asked for, so they get less time than the command would. */
const LEFTOVER_GRACE_MS = 1000;
/** The tree is gone, and the news of the first process's exit is on its way. */
const EXIT_NEWS_MS = 500;

export async function attend({ exited }: Started, settings: Settings, watched: Watched): Promise<Attendance> {
  let stopDetecting = (): void => {};
  const raised = new Promise<Intervention>((raise) => {
    stopDetecting = detect(settings, watched, raise);
  });
  const first = await Promise.race([exited, raised]);
  stopDetecting();

  const { tree, output } = watched;
  if ('reason' in first) return intervene(first, exited, tree, settings.graceMs);
  return { exit: first, leftRunning: await settle(tree, () => output.bytes) };
}

export function endLeftovers(tree: Tree, leftovers: ProcessInfo[], { graceMs }: Settings): Promise<Kill> {
  return terminate(tree, leftovers, Math.min(graceMs, LEFTOVER_GRACE_MS));
}

async function intervene(
  intervention: Intervention,
  exited: Promise<Exit>,
  tree: Tree,
  graceMs: number,
): Promise<Attendance> {
  const before = tree.processes();
  const wasHung = intervention.reason !== 'aborted' && before.length > 0;
  const diagnosis = wasHung ? tree.insight?.diagnose(before) : undefined;
  const kill = await terminate(tree, before, graceMs);
  const exit = await Promise.race([exited, sleep(EXIT_NEWS_MS, undefined, { ref: false })]);
  return { intervention, diagnosis, kill, exit, leftRunning: [] };
}
