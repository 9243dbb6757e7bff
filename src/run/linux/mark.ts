/** Wraps a command so that it carries its run's mark, and none of the supervisor's descriptors. */
import { readdirSync } from 'node:fs';
import { findSystemProgram } from '../program.ts';
import { readProcFile } from './processes.ts';

const CLOSE_ON_EXEC = 0o2000000;

interface Host {
  prlimit?: string;
  hardLockLimit: number;
  /** Node opens its own descriptors to close on exec, so only those that it was started with can leak. */
  leakingDescriptors: string[];
}

let host: Host | undefined;

/** Linux does not enforce the limit on file locks, children inherit it, and anyone can read it: an ideal mark. */
export function withMark(argv: string[], mark: string): string[] {
  host ??= describeHost();
  const { prlimit, hardLockLimit, leakingDescriptors } = host;
  const marked = prlimit && Number(mark) <= hardLockLimit ? [prlimit, `--locks=${mark}:`, '--', ...argv] : argv;

  // Of the usual shells only bash can name a descriptor above 9. As a POSIX shell it reads no start-up file.
  const bash = leakingDescriptors.length > 0 ? findSystemProgram('bash') : undefined;
  const closings = leakingDescriptors.map((descriptor) => `${descriptor}<&-`).join(' ');
  return bash ? [bash, '--posix', '-c', `exec "$@" ${closings}`, 'saydid', ...marked] : marked;
}

function describeHost(): Host {
  const hardLimit = /^Max file locks +\S+ +(\d+)/m.exec(readProcFile('self/limits'))?.[1];
  return {
    prlimit: findSystemProgram('prlimit'),
    hardLockLimit: Number(hardLimit ?? Number.POSITIVE_INFINITY),
    leakingDescriptors: readdirSync('/proc/self/fd').filter(leaks),
  };
}

function leaks(descriptor: string): boolean {
  const flags = /^flags:\s+(\d+)/m.exec(readProcFile(`self/fdinfo/${descriptor}`))?.[1];
  return Number(descriptor) > 2 && flags !== undefined && (Number.parseInt(flags, 8) & CLOSE_ON_EXEC) === 0;
}
