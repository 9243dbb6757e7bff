import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../model/attempt.ts';
import type { LimitReport, Limits } from '../../model/run.ts';
import { readText } from '../system-files.ts';

type LimitName = LimitReport['name'];

/** A cgroup made for one run. */
export interface Cgroup {
  holds: LimitName[];
  /** A process joins by writing its pid here. */
  membersFile: string;
  pids(): number[];
  wasHit(name: LimitName): boolean;
  remove(): void;
}

/** The `cpu` controller is missing on purpose: it limits a rate, not a total. */
const CONTROLLERS = [
  { name: 'memory', field: 'memoryBytes', controller: 'memory', hitEvent: /^oom_kill [1-9]/m },
  { name: 'processes', field: 'processes', controller: 'pids', hitEvent: /^max [1-9]/m },
] as const;

/** Makes a child of `parent` that holds those limits whose controllers it hands down. Nothing, if there are none. */
export function createCgroup(parent: string, limits: Limits): Cgroup | undefined {
  const offered = readText(join(parent, 'cgroup.subtree_control')).split(/\s+/);
  const used = CONTROLLERS.filter(
    ({ field, controller }) => limits[field] !== undefined && offered.includes(controller),
  );
  if (used.length === 0) return undefined;

  const folder = join(parent, `saydid-${randomUUID()}`);
  // The kernel refuses while it has members, as it does when processes are left running on request.
  const remove = (): void => attempt(() => rmdirSync(folder));
  try {
    mkdirSync(folder);
    for (const { field, controller } of used) {
      writeFileSync(join(folder, `${controller}.max`), String(Math.floor(Number(limits[field]))));
    }
    if (used.some(({ name }) => name === 'memory')) forbidSwap(folder);
  } catch {
    remove();
    return undefined;
  }

  const membersFile = join(folder, 'cgroup.procs');
  return {
    holds: used.map(({ name }) => name),
    membersFile,
    // A member of another pid namespace reads as 0, which `kill` would take for our own group.
    pids: () =>
      readText(membersFile)
        .split('\n')
        .map(Number)
        .filter((pid) => pid > 0),
    wasHit(name) {
      const limit = used.find((candidate) => candidate.name === name);
      return limit?.hitEvent.test(readText(join(folder, `${limit.controller}.events`))) ?? false;
    },
    remove,
  };
}

/** Otherwise a run at its limit crawls on in swap. */
function forbidSwap(folder: string): void {
  const file = join(folder, 'memory.swap.max');
  if (existsSync(file)) writeFileSync(file, '0');
}
