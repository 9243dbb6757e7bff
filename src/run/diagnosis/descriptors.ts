import { constants, lstatSync, statSync } from 'node:fs';
import { attempt } from '../../model/attempt.ts';
import { groupBy } from '../../model/group.ts';
import { listNumbers, readLink } from '../system-files.ts';

export interface Descriptor {
  pid: number;
  number: number;
  /** A path, or the kernel's name for something that has none, such as `pipe:[4711]`. */
  target: string;
}

export type Medium = 'pipe' | 'socket' | 'terminal' | 'other';

const TERMINAL = /^\/dev\/(?:tty\w*|pts\/\d+|console)(?: \(deleted\))?$/;

export function descriptorOf(pid: number, number: number): Descriptor {
  return { pid, number, target: readLink(`/proc/${pid}/fd/${number}`) };
}

export function descriptorsOf(pid: number): Descriptor[] {
  return listNumbers(`/proc/${pid}/fd`)
    .map((number) => descriptorOf(pid, number))
    .filter(({ target }) => target !== '');
}

/** What every process that we may look into has open, by target. */
export function allDescriptors(): Map<string, Descriptor[]> {
  return groupBy(listNumbers('/proc').flatMap(descriptorsOf), ({ target }) => target);
}

/** Only `stat` tells a FIFO, and on a mount that has stopped answering it would hang us too. Hence `mayBeFifo`. */
export function mediumOf(descriptor: Descriptor, mayBeFifo: boolean): Medium {
  const { target } = descriptor;
  if (target.startsWith('pipe:')) return 'pipe';
  if (target.startsWith('socket:')) return 'socket';
  if (TERMINAL.test(target)) return 'terminal';
  if (!mayBeFifo || !target.startsWith('/')) return 'other';
  return attempt(() => statSync(linkOf(descriptor)).isFIFO()) ? 'pipe' : 'other';
}

/** The permissions of the link in /proc tell how the descriptor was opened. */
export function isOpenTo(direction: 'read' | 'write', descriptor: Descriptor): boolean {
  const mode = attempt(() => lstatSync(linkOf(descriptor)).mode) ?? 0;
  return (mode & (direction === 'read' ? constants.S_IRUSR : constants.S_IWUSR)) !== 0;
}

function linkOf({ pid, number }: Descriptor): string {
  return `/proc/${pid}/fd/${number}`;
}
