import type { Judged } from '../../../audit/types.ts';
import { projectRoot } from '../../config/search.ts';
import { readRetention } from '../../ledger/retention.ts';
import { sharedNotes } from '../session.ts';

const NOTE = 'unconfirmed';
const MAX_AGE_MS = 7 * 86_400_000;
const MAX_OF_A_PROJECT = 10;
const MAX_IN_ALL = 60;

/** A flagged result that a later session could take for a fact. */
export interface OpenResult extends Judged {
  root: string;
  /** Only a step after this time can settle it. */
  notedAt: number;
}

/** Of every project, oldest first. They share one note, so that a hook learns from one read that there are none. */
export function readOpenResults(): OpenResult[] {
  return current(sharedNotes().read<{ results: OpenResult[] }>(NOTE)?.results ?? []);
}

export function openResultsIn(cwd: string): OpenResult[] {
  const results = readOpenResults();
  if (results.length === 0) return [];
  const root = projectRoot(cwd);
  return results.filter((result) => result.root === root);
}

/** Replaces the results with what `change` makes of them. The oldest make room. */
export async function changeOpenResults(change: (results: OpenResult[]) => OpenResult[]): Promise<void> {
  await sharedNotes().update(NOTE, { results: [] as OpenResult[] }, (note) => {
    note.results = change(current(note.results)).filter(isAmongLatestOfProject).slice(-MAX_IN_ALL);
  });
}

function current(results: OpenResult[]): OpenResult[] {
  if (results.length === 0) return [];
  const oldest = Date.now() - Math.min(MAX_AGE_MS, readRetention());
  return results.filter(({ notedAt }) => notedAt >= oldest);
}

function isAmongLatestOfProject({ root }: OpenResult, index: number, all: OpenResult[]): boolean {
  return all.slice(index).filter((later) => later.root === root).length <= MAX_OF_A_PROJECT;
}
