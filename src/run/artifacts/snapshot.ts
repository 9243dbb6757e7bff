import { type BigIntStats, lstatSync, opendirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../model/attempt.ts';

/** A path and, if it is a folder, what it holds. Empty if the path does not exist. */
export type Snapshot = Map<string, BigIntStats>;

export const MAX_FOLDER_ENTRIES = 10_000;
/** File times come from a clock that ticks every 1 to 16 ms. */
const CLOCK_TICK_MS = 20;

/** Follows a link at `path`, but none inside a folder. */
export function takeSnapshot(path: string): Snapshot {
  const root = attempt(() => statSync(path, { bigint: true }));
  const snapshot: Snapshot = new Map(root && [[path, root]]);
  // A Map's iterator reaches what is added on the way, so this walks breadth first.
  for (const [entry, stats] of snapshot) {
    if (stats.isDirectory()) attempt(() => addEntries(entry, snapshot));
  }
  return snapshot;
}

export function wasWritten(before: BigIntStats | undefined, after: BigIntStats): boolean {
  if (before === undefined) return true;
  const differs = (field: keyof BigIntStats): boolean => before[field] !== after[field];
  if ((['dev', 'ino', 'size', 'mtimeNs'] as const).some(differs)) return true;
  // `cp -p` puts the old mtime back and moves only the ctime. So do chmod, chown and ln, which write nothing.
  return differs('ctimeNs') && !(['mode', 'uid', 'gid', 'nlink'] as const).some(differs);
}

/** A file rewritten in the same tick as its last change would keep its times, and pass for unchanged. */
export function waitForClockTick(snapshots: Snapshot[]): void {
  const now = Date.now();
  const isFresh = ({ ctimeMs }: BigIntStats): boolean => Math.abs(now - Number(ctimeMs)) < CLOCK_TICK_MS;
  if (snapshots.some((snapshot) => [...snapshot.values()].some(isFresh))) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, CLOCK_TICK_MS);
  }
}

function addEntries(path: string, snapshot: Snapshot): void {
  const folder = opendirSync(path);
  try {
    for (let entry = folder.readSync(); entry && snapshot.size < MAX_FOLDER_ENTRIES; entry = folder.readSync()) {
      const child = join(path, entry.name);
      const stats = attempt(() => lstatSync(child, { bigint: true }));
      if (stats) snapshot.set(child, stats);
    }
  } finally {
    folder.closeSync();
  }
}
