import { readStat } from '../linux/processes.ts';
import type { Explanation } from './causes.ts';
import { isOpenTo } from './descriptors.ts';
import { nameProcesses, type Scene } from './scene.ts';
import type { Watched } from './thread.ts';

export function explainPipeRead(pipe: Watched | undefined, scene: Scene): Explanation {
  const writers = pipe ? otherEndOf(pipe, scene) : [];
  if (!pipe || writers.length === 0) return { clause: 'reading from an empty pipe', cause: 'input' };

  const others = writers.filter((pid) => pid !== pipe.pid);
  if (others.length === 0) {
    return { clause: 'reading from a pipe whose write end only it holds itself', cause: 'held_pipe' };
  }
  if (areLeftBehind(others, pipe.pid)) {
    const clause = `reading from a pipe whose write end is still held in the background by ${nameProcesses(others)}`;
    return { clause, cause: 'held_pipe' };
  }
  return {
    clause: `reading from a pipe, waiting for ${nameProcesses(others)} to write to it or close it`,
    cause: others.some((pid) => scene.member(pid)) ? 'another_member' : 'input',
  };
}

export function explainPipeWrite(pipe: Watched | undefined, scene: Scene): Explanation {
  const readers = pipe ? otherEndOf(pipe, scene) : [];
  const busy = readers.filter((pid) => isBusy(pid, scene));
  if (busy.length > 0) {
    return {
      clause: `writing to a full pipe, waiting for ${nameProcesses(busy)} to catch up`,
      cause: 'another_member',
    };
  }
  const holders = readers.length > 0 ? `; its read end is held by ${nameProcesses(readers)}` : '';
  return { clause: `writing to a full pipe that nobody reads${holders}`, cause: 'pipe_write' };
}

/** The processes that have the other end open. */
export function otherEndOf({ target, direction }: Watched, scene: Scene): number[] {
  const opposite = direction === 'read' ? 'write' : 'read';
  return scene
    .openers(target)
    .filter((opener) => isOpenTo(opposite, opener))
    .map(({ pid }) => pid);
}

export function isBusy(pid: number, scene: Scene): boolean {
  const state = scene.member(pid)?.state;
  return state === 'running' || state === 'disk';
}

/** Whether only background processes keep `reader` from the end of its input. */
export function areLeftBehind(writers: number[], reader: number): boolean {
  return writers.length > 0 && writers.every((pid) => isLeftBehind(pid, reader));
}

/** It, or an ancestor, was adopted from outside its session, or leads a session that the reader did not start. */
function isLeftBehind(pid: number, reader: number): boolean {
  const stat = readStat(pid);
  if (stat === undefined || ancestorsOf(reader).has(pid)) return false;
  if (stat.session === pid) return !ancestorsOf(pid).has(reader) && readStat(reader)?.parentPid !== stat.parentPid;
  return readStat(stat.parentPid)?.session !== stat.session || isLeftBehind(stat.parentPid, reader);
}

function ancestorsOf(pid: number): Set<number> {
  const ancestors = new Set([pid]);
  for (const ancestor of ancestors) ancestors.add(readStat(ancestor)?.parentPid ?? pid);
  return ancestors;
}
