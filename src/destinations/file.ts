import { lstatSync, type Stats } from 'node:fs';
import { type FileHandle, link, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Destination, Look, Write, WriteResult } from '../model/destination.ts';
import { errorCode, errorMessage } from '../model/system-error.ts';
import { makeFolders, syncFolder } from './folders.ts';
import { CHANGED_MEANWHILE, refuseIfChanged, writeFailed } from './last-look.ts';

const PERMISSION_BITS = 0o7777;
const OWNER_ONLY = 0o600;
/** The umask narrows it. */
const USUAL_MODE = 0o666;
const SAME_OWNER = -1;

/** Replaces a file in one step: readers see all of the old content or all of the new. `look` must refuse symlinks. */
export function fileDestination(path: string, look: Look, timeoutMs: number): Destination {
  const draftOf = (attemptId: string): string => join(dirname(path), `.saydid-${attemptId}.tmp`);
  const cleanUp = (attemptId: string): Promise<void> => rm(draftOf(attemptId), { force: true }).catch(() => {});

  async function write({ attemptId, content, baseline }: Write): Promise<WriteResult> {
    const draft = draftOf(attemptId);
    try {
      await makeFolders(dirname(path));
      await writeDraft(draft, content, lstatSync(path, { throwIfNoEntry: false }));
      const refusal = await refuseIfChanged(look, baseline);
      if (refusal) return refusal;
      // A rename leaves other hard links to the old file alone. A link fails if the name was taken meanwhile.
      await (baseline.observation.sha256 === null ? link(draft, path) : rename(draft, path));
    } catch (error) {
      if (errorCode(error) === 'EEXIST') return CHANGED_MEANWHILE;
      return writeFailed(`Cannot write ${path}: ${errorMessage(error)}.`);
    } finally {
      await cleanUp(attemptId);
    }
    return makeDurable(path);
  }

  return { timeoutMs, look, write, cleanUp };
}

async function writeDraft(draft: string, content: Buffer, replaced: Stats | undefined): Promise<void> {
  const file = await open(draft, 'wx', replaced ? OWNER_ONLY : USUAL_MODE);
  try {
    await file.writeFile(content);
    if (replaced) await copyOwnerAndMode(file, replaced);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** Only root may give a file away, while any member may give it to a group. */
async function copyOwnerAndMode(file: FileHandle, { uid, gid, mode }: Stats): Promise<void> {
  await file
    .chown(uid, gid)
    .catch(() => file.chown(SAME_OWNER, gid))
    .catch(() => {});
  await file.chmod(mode & PERMISSION_BITS);
}

async function makeDurable(path: string): Promise<WriteResult> {
  try {
    await syncFolder(dirname(path));
    return { outcome: 'written', version: lstatSync(path).mtime.toISOString() };
  } catch (error) {
    return {
      outcome: 'unknown',
      explanation: `${path} was replaced, but not flushed to the disk: ${errorMessage(error)}.`,
    };
  }
}
