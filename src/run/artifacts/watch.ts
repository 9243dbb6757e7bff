import type { BigIntStats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { formatDuration } from '../../model/duration.ts';
import type { ArtifactCheck } from '../../model/run.ts';
import { Damage, EmptyArchive } from './damage.ts';
import { MAX_FOLDER_ENTRIES, type Snapshot, takeSnapshot, waitForClockTick, wasWritten } from './snapshot.ts';

type Verdict = Omit<ArtifactCheck, 'path'>;

/** For all the files of a run together. */
const TIME_LIMIT_MS = 5 * 60_000;

/**
 * Notes the state of each absolute path before a run. The result checks them afterwards, and never rejects.
 * Reading stops after five minutes or on `cancel`, and what has not been read by then is `unchecked`.
 */
export function watchArtifacts(paths: string[]): (cancel?: AbortSignal) => Promise<ArtifactCheck[]> {
  const watched = paths.map((path) => ({ path, before: takeSnapshot(path) }));
  waitForClockTick(watched.map(({ before }) => before));

  return async (cancel) => {
    const stop = new AbortController();
    const timer = setTimeout(
      () => stop.abort(new Error(`reading took over ${formatDuration(TIME_LIMIT_MS)}`)),
      TIME_LIMIT_MS,
    );
    const onCancel = (): void => stop.abort(new Error('the check was cancelled'));
    if (cancel?.aborted) onCancel();
    cancel?.addEventListener('abort', onCancel);

    const checks: ArtifactCheck[] = [];
    for (const { path, before } of watched) {
      const verdict = await judge(path, before, stop.signal).catch((error) => judgeFailure(path, error));
      checks.push({ path, ...verdict });
    }
    clearTimeout(timer);
    cancel?.removeEventListener('abort', onCancel);
    return checks;
  };
}

async function judge(path: string, before: Snapshot, signal: AbortSignal): Promise<Verdict> {
  const stats = await stat(path, { bigint: true });
  if (stats.isDirectory()) return judgeFolder(path, before);
  if (!stats.isFile()) return { state: 'missing', explanation: `${path} is ${kindOfSpecial(stats)}, not a file.` };

  const bytes = Number(stats.size);
  if (!wasWritten(before.get(path), stats)) return { ...unchanged(path), bytes };
  if (bytes === 0) return { state: 'empty', explanation: `${path} is empty.`, bytes };

  const { checkWhole } = await import('./whole.ts');
  try {
    const format = await checkWhole(path, signal);
    const whole = format === undefined ? '' : `, and is a whole ${format} file`;
    return { state: 'ok', explanation: `${path} was written by this run${whole}.`, bytes };
  } catch (error) {
    return { ...judgeFailure(path, signal.aborted ? signal.reason : error), bytes };
  }
}

function judgeFolder(path: string, before: Snapshot): Verdict {
  const after = takeSnapshot(path);
  const hasChanged = [...after].some(([entry, stats]) => wasWritten(before.get(entry), stats));
  if (!hasChanged && after.size < MAX_FOLDER_ENTRIES) return unchanged(path);
  if (!hasChanged) return unchecked(path, `none of its first ${MAX_FOLDER_ENTRIES} entries changed`);

  const hasContent = after.size >= MAX_FOLDER_ENTRIES || [...after.values()].some((stats) => !stats.isDirectory());
  return hasContent
    ? { state: 'ok', explanation: `${path} is a folder that this run wrote to.` }
    : { state: 'empty', explanation: `${path} is a folder with no files.` };
}

function judgeFailure(path: string, error: unknown): Verdict {
  if (error instanceof EmptyArchive) return { state: 'empty', explanation: `${path} is an archive of nothing.` };
  if (error instanceof Damage) {
    return { state: 'broken', explanation: `${path} is not a whole ${error.format} file: ${error.message}.` };
  }
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') return { state: 'missing', explanation: `${path} does not exist.` };
  return unchecked(path, code === 'EACCES' ? 'permission denied' : message);
}

function unchanged(path: string): Verdict {
  return { state: 'unchanged', explanation: `${path} is there from before: this run did not write it.` };
}

function unchecked(path: string, cause: string): Verdict {
  return { state: 'unchecked', explanation: `${path} could not be checked: ${cause}.` };
}

function kindOfSpecial(stats: BigIntStats): string {
  if (stats.isFIFO()) return 'a FIFO';
  return stats.isSocket() ? 'a socket' : 'a device';
}
