import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../../model/attempt.ts';
import type { Caller } from '../../../model/hook.ts';
import { readRetention } from '../../ledger/retention.ts';
import { type GuardedSession, sessionsFolder, sharedNotes } from '../session.ts';
import { changeOpenResults } from './store.ts';

const INTERVAL_MS = 86_400_000;
/** With more to remove, the next session goes on. */
const MAX_REMOVED = 50;

/** Removes the notes of sessions that have been idle for the retention, and aged results. It looks once a day. */
export async function pruneNotes(_event: Caller, { notes }: GuardedSession): Promise<undefined> {
  const now = Date.now();
  const prunedAt = sharedNotes().read<{ at: number }>('pruned')?.at ?? 0;
  if (Math.abs(now - prunedAt) < INTERVAL_MS) return;

  const oldest = now - readRetention();
  // Each write of a note changes its folder's time.
  const idle = (attempt(() => readdirSync(sessionsFolder())) ?? [])
    .map((name) => join(sessionsFolder(), name))
    .filter((folder) => folder !== notes.folder && (attempt(() => statSync(folder).mtimeMs) ?? now) < oldest);
  for (const folder of idle.slice(0, MAX_REMOVED)) rmSync(folder, { recursive: true, force: true });
  await changeOpenResults((results) => results);
  if (idle.length <= MAX_REMOVED) sharedNotes().write('pruned', { at: now });
}
