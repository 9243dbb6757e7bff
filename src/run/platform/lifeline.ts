/** A small shell that ends every run of this process if the process dies without doing so itself. */
import { type ChildProcess, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import type { Socket } from 'node:net';

/** How long shared helpers outlast the last run, in case another follows. */
export const LINGER_MS = 200;

/** A run's hold on the lifeline. */
export interface Tether {
  /** A number that the run's processes carry, in their limits or their environment. */
  mark: string;
  /** Names the run's process group, where marks cannot be read. */
  addGroup(group: number): void;
  release(): void;
}

/**
 * A mark is a family of 8 digits and a serial number of 6. It is too large to be anyone's real limit, and below 2^46,
 * above which other tools keep marks of their own.
 */
const FAMILIES = [10_000_000, 70_000_000] as const;
const SERIAL_DIGITS = 6;

/**
 * Waits for its input to close, and then ends the family `$1`. Telling it of each run would cost a fifth of a short
 * one, so only the exceptions come as lines: the last one lists further marks, and process groups as negative numbers.
 */
const WATCHDOG = `
while read -r line; do others=$line; done
for signal in TERM KILL KILL KILL; do
  found=
  for target in "$1" $others; do
    case $target in
      -*) pids=$target ;;
      *) pids=$(grep -lasE "(^|[ =])$target([0-9]{6})?([^0-9]|$)" /proc/[0-9]*/limits /proc/[0-9]*/environ | cut -d/ -f3 | sort -u) ;;
    esac
    for pid in $pids; do kill -s $signal -- "$pid" && found=1; done
  done
  [ -n "$found" ] || exit 0
  [ $signal = KILL ] || sleep 1
done`;

let current: Watchdog | undefined;

/** A run that `mayOutlive` the supervisor is given a mark outside the family, so that it can be let go. */
export function tether({ mayOutlive }: { mayOutlive: boolean }): Tether {
  if (!current?.isUsable) current = new Watchdog();
  return current.tether(mayOutlive);
}

export function looseMark(): string {
  return `${randomInt(...FAMILIES)}${'0'.repeat(SERIAL_DIGITS)}`;
}

class Watchdog {
  readonly #family = String(randomInt(...FAMILIES));
  readonly #shell: ChildProcess;
  readonly #line: Socket | undefined;
  readonly #others = new Set<string>();
  #issued = 0;
  #holders = 0;
  #closing: NodeJS.Timeout | undefined;

  constructor() {
    // In a session of its own, so that whatever kills the supervisor's group spares it.
    const env = { PATH: `/usr/bin:/bin:${process.env.PATH}`, LC_ALL: 'C' };
    this.#shell = spawn('/bin/sh', ['-c', WATCHDOG, 'saydid-lifeline', this.#family], {
      cwd: '/',
      env,
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    this.#shell.on('error', () => {}).unref();
    this.#line = (this.#shell.stdin as Socket | undefined)?.on('error', () => {}).unref();
    process.on('exit', this.#dismissIfIdle);
  }

  get isUsable(): boolean {
    return this.#line?.destroyed === false && this.#issued < 10 ** SERIAL_DIGITS;
  }

  tether(mayOutlive: boolean): Tether {
    clearTimeout(this.#closing);
    this.#holders += 1;
    const mark = mayOutlive ? looseMark() : `${this.#family}${String(this.#issued++).padStart(SERIAL_DIGITS, '0')}`;
    const targets: string[] = [];
    const add = (target: string): void => {
      targets.push(target);
      this.#others.add(target);
      this.#announce();
    };
    if (mayOutlive) add(mark);
    return { mark, addGroup: (group) => add(`-${group}`), release: () => this.#release(targets) };
  }

  #release(targets: string[]): void {
    for (const target of targets) this.#others.delete(target);
    if (targets.length > 0) this.#announce();
    this.#holders -= 1;
    if (this.#holders === 0) this.#closing = setTimeout(this.#dismissIfIdle, LINGER_MS).unref();
  }

  /** With nothing to end, it need not outlive us to look. */
  readonly #dismissIfIdle = (): void => {
    if (this.#holders > 0) return;
    process.off('exit', this.#dismissIfIdle);
    this.#shell.kill('SIGKILL');
    this.#line?.destroy();
  };

  #announce(): void {
    this.#line?.write(`${[...this.#others].join(' ')}\n`);
  }
}
