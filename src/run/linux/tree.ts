import type { ProcessInfo } from '../../model/run.ts';
import { listPids, type ProcessStat, readProcFile, readStat, toProcessInfo } from './processes.ts';

/** For this long pids cannot have wrapped round, so a young run's processes are those with a pid above its own. */
const YOUNG_MS = 1000;
const MAX_PIDS_TRIED = 64;
const MAX_RESCANS = 3;

/**
 * The processes of one run. A process belongs to it by its session, by its parent, or by the run's mark, which
 * survives `setsid`, a double fork and a cleared environment.
 */
export class ProcessTree {
  readonly #root: number;
  readonly #mark: string;
  readonly #startedAt = performance.now();
  #members = new Map<number, ProcessStat>();
  #strangers = new Set<number>();

  constructor(root: number, mark: string) {
    this.#root = root;
    this.#mark = mark;
  }

  /** `known` are pids that belong to the run on other grounds. */
  scan(known: number[]): ProcessInfo[] {
    for (let rescans = 0; ; rescans += 1) {
      const newest = newestPid();
      this.#update(this.#candidates(newest), known);
      // A process that forks and exits during the scan would leave a child unseen.
      const isSettled = this.#members.size > 0 || newest === this.#root || newestPid() === newest;
      if (isSettled || rescans === MAX_RESCANS) return [...this.#members.values()].map(toProcessInfo);
    }
  }

  isBackgroundJob(pid: number): boolean {
    return this.#members.get(pid)?.ignoresInterrupt ?? false;
  }

  #candidates(newest: number): number[] {
    const count = newest - this.#root + 1;
    const isYoung = performance.now() - this.#startedAt < YOUNG_MS;
    if (!isYoung || !(count >= 1 && count <= MAX_PIDS_TRIED)) return listPids();
    return Array.from({ length: count }, (_, offset) => this.#root + offset);
  }

  #update(pids: number[], known: number[]): void {
    const members = new Map<number, ProcessStat>();
    const strangers = new Set<number>();
    for (const pid of pids) {
      const stat = this.#strangers.has(pid) ? undefined : readStat(pid);
      if (stat && (known.includes(pid) || members.has(stat.parentPid) || this.#belongs(stat))) members.set(pid, stat);
      else if (stat || this.#strangers.has(pid)) strangers.add(pid);
    }
    this.#members = members;
    this.#strangers = strangers;
  }

  #belongs({ pid, parentPid, session, startTicks, state }: ProcessStat): boolean {
    if (session === this.#root || this.#members.get(pid)?.startTicks === startTicks) return true;
    if (this.#members.has(parentPid) || readProcFile(`${pid}/limits`).includes(this.#mark)) return true;
    // Reading the environment of a process that is stuck on a disk can block the reader too.
    return state !== 'disk' && readProcFile(`${pid}/environ`).includes(this.#mark);
  }
}

/** The pid that was handed out last, or 0 where the kernel does not say. */
function newestPid(): number {
  return Number(readProcFile('sys/kernel/ns_last_pid'));
}
