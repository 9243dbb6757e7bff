import type { Cause, Explanation } from './causes.ts';
import { areLeftBehind, isBusy, otherEndOf } from './pipes.ts';
import { listSome, nameProcesses, type Scene } from './scene.ts';
import type { Block, Watched } from './thread.ts';

/** Something that keeps an event loop alive. It has a cause if it says more than that the loop is idle. */
interface Anchor {
  description: string;
  cause?: Cause | undefined;
}

export function explainIdle(pid: number, { call, watched }: Block, scene: Scene): Explanation {
  if (call === 'signal') return { clause: 'waiting for a signal', cause: 'idle' };
  if (call === 'sleep') return { clause: 'following a file that is not growing', cause: 'idle' };
  const children = scene.livingChildrenOf(pid);
  const cause = children.length > 0 ? 'another_member' : 'idle';
  if (call === 'futex') return { clause: 'idle: its threads wait for a timer or for each other', cause };

  const anchors = watched.flatMap((one) => anchorOf(one, scene) ?? []);
  if (children.length > 0) anchors.push({ description: nameProcesses(children) });
  const descriptions = [...new Set(anchors.map(({ description }) => description))];
  // Timers live inside the runtime, where we cannot see them.
  const reason =
    anchors.length > 0 ? `kept alive by ${listSome(descriptions, String)}` : 'perhaps kept alive by a timer';
  return { clause: `idle in an event loop, ${reason}`, cause: anchors.find((anchor) => anchor.cause)?.cause ?? cause };
}

/** Nothing, for what a loop uses to wake itself. */
function anchorOf(watched: Watched, scene: Scene): Anchor | undefined {
  const { number, medium, target } = watched;
  if (target.includes('inotify')) return { description: 'a file watcher' };
  if (medium === 'other') return undefined;
  if (number === 0) return { description: 'its standard input' };
  return medium === 'socket' ? socketAnchor(watched, scene) : pipeAnchor(watched, scene);
}

function pipeAnchor(pipe: Watched, scene: Scene): Anchor | undefined {
  const peers = otherEndOf(pipe, scene);
  if (peers.includes(pipe.pid)) return undefined;
  const names = peers.length > 0 ? nameProcesses(peers) : 'another process';

  if (pipe.direction === 'write') {
    const isRead = peers.some((pid) => isBusy(pid, scene));
    return { description: `a full pipe to ${names}`, cause: isRead ? undefined : 'pipe_write' };
  }
  if (!areLeftBehind(peers, pipe.pid)) return { description: `a pipe from ${names}` };
  return { description: `a pipe whose write end is still held in the background by ${names}`, cause: 'held_pipe' };
}

function socketAnchor(watched: Watched, scene: Scene): Anchor | undefined {
  const { description = 'a socket', role } = scene.socketOf(watched) ?? {};
  if (role !== 'unnamed') return { description, cause: role === 'connection' ? 'network' : undefined };

  const peers = likelyPeersOf(watched, scene);
  if (peers.length > 0 && peers.every((pid) => pid === watched.pid)) return undefined;
  if (!areLeftBehind(peers, watched.pid)) return { description };
  const holders = nameProcesses(peers);
  return {
    description: `${description} that is probably still held in the background by ${holders}`,
    cause: 'held_pipe',
  };
}

/** /proc does not say which sockets are a pair, but the two are made together and so get adjacent inodes. */
function likelyPeersOf({ target }: Watched, scene: Scene): number[] {
  const inode = Number(/\d+/.exec(target));
  return [inode - 1, inode + 1]
    .flatMap((neighbour) => scene.openers(`socket:[${neighbour}]`))
    .filter((opener) => scene.socketOf(opener)?.role === 'unnamed')
    .map(({ pid }) => pid);
}
