import { isDocument, isInside, normalizePath } from '../../../audit/record/paths.ts';
import { digestTree } from '../../../git/tree-digest.ts';
import type { Host } from '../../../model/session.ts';
import type { Step } from '../../../model/step.ts';
import type { Notes } from '../notes.ts';

/** What decides whether the `done` checks are due. Its digests leave out documents. */
export interface TreeNote {
  /** When the turn began, or when the checks last passed in it. */
  baseline?: string;
  /** When they last passed, in any turn. */
  allowed?: string;
  /** Set until a stop has dealt with the changes since `baseline`. A question or an interrupt does not. */
  isOwed?: boolean;
}

const NOTE = 'tree';

export async function noteTreeAtStart(folder: string, notes: Notes): Promise<void> {
  const note = readTreeNote(notes);
  // A prompt may also come in the middle of a turn, and must not hide what was changed before it.
  if (!note.isOwed) writeTreeNote(notes, { allowed: note.allowed, baseline: await digestCode(folder), isOwed: true });
}

export function readTreeNote(notes: Notes): TreeNote {
  return notes.read<TreeNote>(NOTE) ?? {};
}

export function writeTreeNote(notes: Notes, note: TreeNote): void {
  notes.write(NOTE, note);
}

/** Undefined outside a repository, and for a tree that is too large. */
export function digestCode(folder: string): Promise<string | undefined> {
  return digestTree(folder, undefined, (path) => !isDocument(`/${path}`));
}

/** Stands in for the digests: whether the latest turn's steps wrote to the project, other than to documents. */
export async function changesCode(steps: readonly Step[], folder: string, host: Host): Promise<boolean> {
  const { recordOf } = await import('../../../audit/live/latest.ts');
  const { tookEffect } = await import('../../../audit/record/changes.ts');
  const isUsers = (step: Step): boolean =>
    step.type === 'prompt' && step.agent === undefined && !step.text.includes('saydid: ');
  const turn = steps.slice(steps.findLastIndex(isUsers) + 1);
  const { changes } = recordOf({ speaker: { id: '', host, project: folder }, steps: turn, isWhole: true });
  return changes.filter(tookEffect).some(({ path, action }) => {
    return path === undefined ? action !== 'maybe' : isInside(normalizePath(folder), path) && !isDocument(path);
  });
}
