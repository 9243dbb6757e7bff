import type { Shell } from './shell.ts';

/** What became of a command in one run. `unknown`: it was cut short, or it is in a part that is not modelled. */
export type Fate = 'passed' | 'failed' | 'not_run' | 'unknown';

/** A step in a history. Histories share their beginnings, which keeps the work linear in the script's length. */
interface Event {
  position: number;
  fate: Fate;
  earlier: Event[];
}

/** All the ways in which the script can have reached one state. */
export interface Run {
  shell: Shell;
  latest: Event[];
}

/** Beyond this many distinct states the script is not analysed. */
const MAX_STATES = 256;

export class TooManyStates extends Error {}

export function extend(run: Run, position: number, fate: Fate, shell: Shell = run.shell): Run {
  return { shell, latest: [{ position, fate, earlier: run.latest }] };
}

/** Joins the runs that are in the same state, since they have the same future. */
export function merge(runs: Run[]): Run[] {
  if (runs.length <= 2) return runs;
  const byState = new Map<string, Run>();
  for (const run of runs) {
    const state = JSON.stringify(run.shell);
    const twin = byState.get(state);
    byState.set(state, twin ? { shell: run.shell, latest: [...new Set([...twin.latest, ...run.latest])] } : run);
  }
  if (byState.size > MAX_STATES) throw new TooManyStates();
  return [...byState.values()];
}

/** Changes the state of the runs that have not halted. */
export function update(runs: Run[], change: (shell: Shell) => Shell): Run[] {
  return runs.map((run) => (run.shell.halt ? run : { shell: change(run.shell), latest: run.latest }));
}

/** For each position, the fates that it has in any history of these runs. */
export function fatesIn(runs: Run[]): Set<Fate>[] {
  const fates: Set<Fate>[] = [];
  // Iterating over a set also visits what is added on the way.
  const events = new Set(runs.flatMap((run) => run.latest));
  for (const { position, fate, earlier } of events) {
    fates[position] = (fates[position] ?? new Set()).add(fate);
    for (const event of earlier) events.add(event);
  }
  return fates;
}
