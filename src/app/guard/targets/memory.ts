import { statSync } from 'node:fs';
import { attempt } from '../../../model/attempt.ts';
import type { Notes } from '../notes.ts';

export function noteStart(notes: Notes): void {
  if (startOf(notes) === undefined) notes.write('targets-start', Date.now());
}

/** Unknown for a fork, which goes on with another session's work, and where the hooks came later than the start. */
export function startOf(notes: Notes): Date | undefined {
  const time = notes.read<number>('targets-start');
  return time === undefined ? undefined : new Date(time);
}

/** A draft is a file that the agent writes under the name of a target's, in another place. */
export function noteDraft(notes: Notes, target: string, path: string): void {
  notes.write(`draft-${target}`, path);
}

/** The target's latest draft, if it was written after this time. */
export function draftSince(notes: Notes, target: string, time: string): string | undefined {
  const path = notes.read<string>(`draft-${target}`);
  const stats = path === undefined ? undefined : attempt(() => statSync(path));
  return stats?.isFile() && stats.mtimeMs > Date.parse(time) ? path : undefined;
}
