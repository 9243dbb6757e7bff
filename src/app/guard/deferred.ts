import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { NewEntry } from '../../ledger/types.ts';
import { attempt } from '../../model/attempt.ts';
import { maskJson } from '../../model/redact.ts';
import { stateFolder } from '../state.ts';
import { Notes } from './notes.ts';

const MAX_BATCH = 300;
/** An entry that has been taken for this long belongs to a process that was killed. */
const ABANDONED_MS = 60_000;
const QUEUED = /^(\d+-\d+-\d+\.json)(?:\.taken-(\d+))?$/;

let serial = 0;

/**
 * Queues an entry for the ledger. Opening the ledger costs as much as starting Node, which a hook that runs at every
 * call cannot afford, so the queue is written when a turn or a session ends.
 */
export function deferEntry({ payload, ...entry }: NewEntry): void {
  // The names sort in the order of writing.
  const name = `${Date.now()}-${process.pid}-${String(serial++).padStart(6, '0')}`;
  new Notes(queueFolder()).write(name, { ...entry, payload: payload && maskJson(payload) });
}

/** Appends the queued entries of every session. If it fails, they stay queued. Killed, it may append some twice. */
export async function flushEntries(): Promise<undefined> {
  const taken = (attempt(() => readdirSync(queueFolder())) ?? []).sort().slice(0, MAX_BATCH).flatMap(take);
  if (taken.length === 0) return;
  try {
    const [{ appendInHaste }, { acceptEntry }] = await Promise.all([
      import('../ledger/open.ts'),
      import('../../ledger/new-entry.ts'),
    ]);
    // One that is damaged would otherwise keep its whole batch queued for ever.
    await appendInHaste(
      taken.flatMap(({ file }) => attempt(() => acceptEntry(JSON.parse(readFileSync(file, 'utf8')))) ?? []),
    );
  } catch (error) {
    for (const { file, queued } of taken) renameSync(file, queued);
    throw error;
  }
  for (const { file } of taken) rmSync(file, { force: true });
}

/** Of two processes that rename a file, one fails. */
function take(name: string): { file: string; queued: string }[] {
  const [, queuedName, takenAt = 0] = QUEUED.exec(name) ?? [];
  if (queuedName === undefined || Date.now() - Number(takenAt) < ABANDONED_MS) return [];
  const queued = join(queueFolder(), queuedName);
  const file = `${queued}.taken-${Date.now()}`;
  const isOurs = attempt(() => renameSync(join(queueFolder(), name), file) ?? true);
  return isOurs ? [{ file, queued }] : [];
}

function queueFolder(): string {
  return join(stateFolder(), 'queue');
}
