import { statSync } from 'node:fs';
import { attempt } from '../../model/attempt.ts';
import { SaydidError } from '../../model/errors.ts';
import type { AgentRun, AgentStep } from '../../model/monitor.ts';
import { sha256 } from '../../signing/keys.ts';
import { isTranscript, transcriptRuns } from './from-transcript.ts';

/** A run of a runs file or of a transcript. */
export interface SavedRun extends Omit<AgentRun, 'steps'> {
  steps: AsyncIterable<AgentStep> | Iterable<AgentStep>;
  isTranscript?: true;
}

/** `readFile` is for a path that is neither a transcript nor a folder of them. */
export async function* savedRuns(
  path: string,
  readFile: (path: string) => AsyncIterable<AgentRun>,
): AsyncIterable<SavedRun> {
  if (canReadTwice(path) && (await isTranscript(path))) {
    for await (const run of transcriptRuns(path)) yield { ...run, isTranscript: true };
  } else if (canReadTwice(path) && statSync(path).isDirectory()) {
    throw new SaydidError('not_found', `The folder ${path} holds no transcript. Give a runs file by its own path.`);
  } else {
    yield* readFile(path);
  }
}

/** Standard input and other pipes give their bytes only once. */
export function canReadTwice(path: string): boolean {
  const stats = path === '-' ? undefined : attempt(() => statSync(path));
  return stats !== undefined && (stats.isFile() || stats.isDirectory());
}

/**
 * Where the ledger keeps the marks on a saved run. Ids such as "1" recur in unrelated files, so a file's run goes by
 * its content. A session's id is unique, and stays while its transcript grows.
 */
export function savedSubject({ id, goal, steps, isTranscript }: SavedRun): string {
  return `replayed:${sha256(JSON.stringify(isTranscript ? [id] : [id, goal, steps]))}`;
}
