/** A small shell that ends every run of this process if the process dies without doing so itself. */
import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';

/** How long shared helpers outlast the last run, in case another follows. */
export const LINGER_MS = 200;

/**
 * Each line lists the live runs as `group:mark`, so the last line before the pipe closes is what was left behind.
 * The mark stands in a process's limits or its environment. Without /proc, only the group is reached.
 */
const WATCHDOG = `
while read -r line; do runs=$line; done
[ -n "$runs" ] || exit 0
for signal in TERM KILL KILL KILL; do
  for run in $runs; do
    [ -z "\${run%:*}" ] || kill -s $signal -- "-\${run%:*}"
    for file in $(grep -lsF -- "\${run#*:}" /proc/[0-9]*/limits /proc/[0-9]*/environ); do
      file=\${file#/proc/}
      kill -s $signal "\${file%/*}"
    done
  done
  [ $signal = KILL ] || sleep 1
done`;

const groupsByMark = new Map<string, number | undefined>();
let line: Socket | undefined;
let closing: NodeJS.Timeout | undefined;

/** Call it before the spawn, and again with the process group once that is known. */
export function holdLifeline(mark: string, group?: number): void {
  clearTimeout(closing);
  groupsByMark.set(mark, group);
  line ??= startWatchdog();
  announce();
}

export function releaseLifeline(mark: string): void {
  groupsByMark.delete(mark);
  announce();
  if (groupsByMark.size === 0) closing = setTimeout(stopWatchdog, LINGER_MS).unref();
}

function announce(): void {
  const runs = [...groupsByMark].map(([mark, group = '']) => `${group}:${mark}`);
  line?.write(`${runs.join(' ')}\n`);
}

function startWatchdog(): Socket | undefined {
  // In a session of its own, so that whatever kills the supervisor's group spares it.
  const env = { PATH: `/usr/bin:/bin:${process.env.PATH}` };
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, 'saydid-lifeline'], {
    cwd: '/',
    env,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const pipe = watchdog.stdin as Socket | undefined;
  const forget = (): void => {
    if (line === pipe) line = undefined;
  };
  watchdog.on('error', forget).on('exit', forget).unref();
  return pipe?.on('error', forget).unref();
}

function stopWatchdog(): void {
  line?.destroy();
  line = undefined;
}
