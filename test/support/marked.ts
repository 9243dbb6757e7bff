import { randomInt } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

/**
 * Finds what a test started without the runner's help. The mark is a hard limit on file locks, which children inherit
 * and the runner leaves alone.
 */
export class Mark {
  readonly #value = String(randomInt(2 ** 46, 2 ** 47));
  /** Goes before a bash script. */
  readonly prefix = `ulimit -x ${this.#value}; `;

  survivors(): string[] {
    return this.#pids().map((pid) => read(`${pid}/cmdline`).replaceAll('\0', ' '));
  }

  endAll() {
    for (const pid of this.#pids()) process.kill(Number(pid), 'SIGKILL');
  }

  #pids() {
    const hasMark = (pid) => new RegExp(`^Max file locks +\\S+ +${this.#value} `, 'm').test(read(`${pid}/limits`));
    return readdirSync('/proc').filter((pid) => /^\d+$/.test(pid) && hasMark(pid) && isAlive(Number(pid)));
  }
}

export function isAlive(pid: number) {
  return /^\d+ \(.*\) [^ZX]/s.test(read(`${pid}/stat`));
}

function read(path: string) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}
