import type { WaitKind } from '../../model/run.ts';
import { readProcFile } from '../linux/processes.ts';
import { listNumbers } from '../system-files.ts';
import { type Block, blockOfThread, type Thread } from './thread.ts';

const MAX_THREADS = 128;
/** What a first thread shows when the work is done by others, or when it has ended before them. */
const UNTELLING: WaitKind[] = ['idle', 'unknown', 'zombie'];
/** Among the other threads. Sleep comes late, since runtimes keep threads that do little else. */
const MOST_TELLING_FIRST: WaitKind[] = [
  'running',
  'stopped',
  'lock',
  'terminal',
  'fifo_open',
  'pipe_write',
  'disk',
  'child',
  'network',
  'pipe_read',
  'sleep',
  'idle',
  'unknown',
];

/** What a process is waiting on. `unknown` if it has gone or is closed to us. */
export function waitOf(pid: number): WaitKind {
  return blockOf(pid).kind;
}

/** The first thread speaks for the process, unless it is only waiting for the others. */
export function blockOf(pid: number): Block {
  const first = blockOfThread(readThread(pid, pid));
  // Where it cannot watch a file, `tail -f` sleeps between looks. That is no deliberate pause.
  if (first.kind === 'sleep' && readProcFile(`${pid}/comm`) === 'tail\n') return { ...first, kind: 'idle' };
  if (!UNTELLING.includes(first.kind)) return first;

  const others = listNumbers(`/proc/${pid}/task`)
    .filter((id) => id !== pid)
    .slice(0, MAX_THREADS)
    .map((id) => blockOfThread(readThread(pid, id)));
  return [first, ...others].reduce((best, block) => (rankOf(block) < rankOf(best) ? block : best));
}

/** Of two idle threads, the one with descriptors to watch says more. */
function rankOf({ kind, watched }: Block): number {
  const index = MOST_TELLING_FIRST.indexOf(kind);
  return index < 0 ? Number.POSITIVE_INFINITY : index * 2 + (watched.length > 0 ? 0 : 1);
}

function readThread(pid: number, id: number): Thread {
  const read = (file: string): string => readProcFile(`${pid}/task/${id}/${file}`);
  const stat = read('stat');
  const state = stat.charAt(stat.lastIndexOf(')') + 2);
  if (state !== 'S') return { pid, state, wchan: '', syscall: '', hasChildren: false };

  const syscall = read('syscall');
  // It may have woken since its state was read.
  const stateNow = syscall.startsWith('running') ? 'R' : state;
  return { pid, state: stateNow, wchan: read('wchan'), syscall, hasChildren: read('children') !== '' };
}
