import { readStat } from '../linux/processes.ts';
import { readLink, readText } from '../system-files.ts';
import { type Descriptor, descriptorsOf } from './descriptors.ts';
import { nameProcesses, type Scene } from './scene.ts';

interface Lock {
  /** A waiter has the number of the lock that is in its way. */
  number: string;
  isWaiter: boolean;
  pid: number;
  inode: string;
}

/** Such as "1: -> FLOCK ADVISORY WRITE 412 fe:01:4711 0 EOF". */
const LOCK_LINE = /^(\d+): +(-> )?\w+ +\w+ +\w+ +(-?\d+) \w+:\w+:(\d+)/gm;

/** `known` is the descriptor that the process asked to lock, where the kernel shows it. */
export function explainLock(pid: number, known: Descriptor | undefined, scene: Scene): string {
  const locks = readLocks();
  const request = locks.find((lock) => lock.isWaiter && lock.pid === pid);
  const file = known ?? descriptorsOf(pid).find((descriptor) => fieldOf(descriptor, 'ino') === request?.inode);
  const taker = locks.find((lock) => !lock.isWaiter && lock.number === request?.number)?.pid;
  const holders = holdersOf(file, taker, scene);

  const onFile = file?.target ? ` on ${shorten(file.target, pid)}` : '';
  return `waiting for a lock${onFile}${holders.length > 0 ? ` held by ${nameProcesses(holders)}` : ''}`;
}

/** A lock may outlive the process that took it, as after `flock 9` in a script: whoever has the descriptor holds it. */
function holdersOf(file: Descriptor | undefined, taker: number | undefined, scene: Scene): number[] {
  const takerState = taker === undefined ? undefined : readStat(taker)?.state;
  if (taker !== undefined && takerState !== undefined && takerState !== 'zombie') return [taker];
  const openers = file ? scene.openers(file.target) : [];
  return openers.filter((opener) => fieldOf(opener, 'lock') !== '').map(({ pid }) => pid);
}

function readLocks(): Lock[] {
  return [...readText('/proc/locks').matchAll(LOCK_LINE)].map(([, number = '', arrow, pid, inode = '']) => ({
    number,
    isWaiter: arrow !== undefined,
    pid: Number(pid),
    inode,
  }));
}

function fieldOf({ pid, number }: Descriptor, name: 'ino' | 'lock'): string {
  return new RegExp(`^${name}:\\s+(.*)`, 'm').exec(readText(`/proc/${pid}/fdinfo/${number}`))?.[1] ?? '';
}

function shorten(path: string, pid: number): string {
  const folder = `${readLink(`/proc/${pid}/cwd`)}/`;
  return folder !== '/' && path.startsWith(folder) ? path.slice(folder.length) : path;
}
