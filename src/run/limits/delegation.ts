import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { attempt } from '../../model/attempt.ts';
import { readText } from '../system-files.ts';

const LIMIT_FILES = ['memory.max', 'memory.high', 'cpu.max', 'pids.max'];

/**
 * The cgroup v2 folder in which a run's cgroup may be made, found without writing anything.
 * The kernel gives controllers only to the children of a cgroup that has no processes, so this is the parent of ours.
 */
export function findDelegatedCgroup(procFolder = '/proc/self'): string | undefined {
  const own = ownCgroup(procFolder);
  // A sibling would be outside any limit that was set on this process.
  if (own === undefined || hasLimits(own)) return undefined;
  const parent = dirname(own);
  return isDelegated(parent) ? parent : undefined;
}

function ownCgroup(procFolder: string): string | undefined {
  const path = /^0::(\/.*)$/m.exec(readText(join(procFolder, 'cgroup')))?.[1];
  const mounts = readText(join(procFolder, 'mountinfo')).split('\n');
  const [, , , root, mountPoint] = mounts.find((line) => line.includes(' - cgroup2 '))?.split(' ') ?? [];
  if (path === undefined || root === undefined || mountPoint === undefined) return undefined;

  const fromRoot = relative(root, path);
  const isBelowRoot = fromRoot !== '' && !fromRoot.startsWith('..') && !path.startsWith('/..');
  return isBelowRoot ? join(mountPoint, fromRoot) : undefined;
}

function hasLimits(cgroup: string): boolean {
  return LIMIT_FILES.some((file) => /^\d/.test(readText(join(cgroup, file))));
}

/** Root can write everywhere, but slices belong to systemd, and the top (which has no type) to the machine. */
function isDelegated(cgroup: string): boolean {
  if (cgroup.endsWith('.slice') || !existsSync(join(cgroup, 'cgroup.type'))) return false;
  // Moving a process between two cgroups needs the right to write to their common parent's list.
  return [cgroup, join(cgroup, 'cgroup.procs')].every(isOursToWrite);
}

function isOursToWrite(path: string): boolean {
  const owner = attempt(() => {
    accessSync(path, constants.W_OK);
    return statSync(path).uid;
  });
  return owner !== undefined && owner === process.geteuid?.();
}
