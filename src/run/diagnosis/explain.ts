import type { ProcessInfo } from '../../model/run.ts';
import { readProcFile } from '../linux/processes.ts';
import { pathBeingOpened } from './arguments.ts';
import type { Explanation } from './causes.ts';
import { explainIdle } from './idle.ts';
import { explainLock } from './locks.ts';
import { explainPipeRead, explainPipeWrite } from './pipes.ts';
import { nameProcesses, type Scene } from './scene.ts';
import { type Block, isHidden, type Watched } from './thread.ts';

export function explain({ pid, parentPid }: ProcessInfo, block: Block, scene: Scene): Explanation {
  const { kind, watched } = block;
  const [first] = watched;
  switch (kind) {
    case 'pipe_read':
      return explainPipeRead(first, scene);
    case 'pipe_write':
      return explainPipeWrite(first, scene);
    case 'child':
      return { clause: explainChildWait(scene.livingChildrenOf(pid)), cause: 'another_member' };
    case 'network':
      return explainNetwork(pid, block, scene);
    case 'idle':
      return explainIdle(pid, block, scene);
    case 'lock':
      return { clause: explainLock(pid, first, scene), cause: kind };
    case 'terminal':
      return { clause: explainTerminal(first), cause: kind };
    case 'fifo_open':
      return { clause: explainFifo(pid, block), cause: kind };
    case 'stopped':
      return { clause: explainStop(pid), cause: kind };
    case 'zombie':
      return { clause: `a zombie: it has ended, and ${nameProcesses([parentPid])} has not collected it`, cause: kind };
    case 'disk':
      return { clause: 'in a wait that cannot be interrupted, usually for a disk or a network mount', cause: kind };
    case 'sleep':
      return { clause: 'sleeping', cause: kind };
    case 'running':
      return { clause: 'running', cause: kind };
    case 'unknown':
      return { clause: explainUnknown(pid), cause: kind };
  }
}

function explainChildWait(children: number[]): string {
  return `waiting for ${children.length > 0 ? nameProcesses(children) : 'a child'} to end`;
}

function explainTerminal(terminal: Watched | undefined): string {
  return terminal?.direction === 'write' ? 'writing to a terminal that takes no output' : 'reading from the terminal';
}

function explainFifo(pid: number, { syscall }: Block): string {
  const path = syscall && pathBeingOpened(pid, syscall);
  return `opening ${path ? `the FIFO ${path}` : 'a FIFO'}, whose other end nobody has opened`;
}

function explainStop(pid: number): string {
  const tracer = Number(/^TracerPid:\s+(\d+)/m.exec(readProcFile(`${pid}/status`))?.[1]);
  return tracer > 0
    ? `stopped by a debugger, ${nameProcesses([tracer])}`
    : 'stopped by a signal, until it gets SIGCONT';
}

function explainNetwork(pid: number, { call, watched: [watched] }: Block, scene: Scene): Explanation {
  const socket = watched && scene.socketOf(watched);
  const description = socket?.description ?? 'a socket';
  if (call === 'accept' || socket?.role === 'server')
    return { clause: `waiting for a client of ${description}`, cause: 'idle' };
  if (call === 'connect') return { clause: `waiting on ${description}`, cause: 'network' };

  const isWriting = call === 'write' || watched?.direction === 'write';
  const clause = isWriting ? `waiting to send on ${description}` : `waiting for data on ${description}`;
  if (isWriting || socket?.role !== 'unnamed') return { clause, cause: 'network' };
  if (watched?.number === 0) return { clause: 'reading from its standard input, a local socket', cause: 'input' };
  return { clause, cause: scene.livingChildrenOf(pid).length > 0 ? 'another_member' : 'input' };
}

function explainUnknown(pid: number): string {
  if (readProcFile(`${pid}/stat`) === '') return 'gone';
  const wchan = readProcFile(`${pid}/wchan`);
  return isHidden(wchan) ? 'waiting on something that the kernel does not show' : `waiting in the kernel (${wchan})`;
}
