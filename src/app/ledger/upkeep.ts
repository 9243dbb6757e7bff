import { parseDuration } from '../../model/duration.ts';
import { SaydidError } from '../../model/errors.ts';
import { withRun } from './find-runs.ts';
import { withExistingLedger } from './open.ts';
import { readRetention } from './retention.ts';

export interface Forgotten {
  id: string;
  /** How many payloads were erased. */
  erased: number;
  /** If so, its end is yet to be recorded, with the command and the output. */
  running: boolean;
}

export function forgetRun(idStart: string): Promise<Forgotten> {
  return withRun(idStart, async (ledger, { id, state }) => {
    return { id, erased: await ledger.erase({ subject: id }), running: state === 'running' };
  });
}

/** Erases the payloads that are older than a duration, or than the retention, and says how many there were. */
export async function pruneLedger(olderThan: string | undefined): Promise<number> {
  const ageMs = olderThan === undefined ? readRetention() : parseDuration(olderThan);
  const before = new Date(Math.max(Date.now() - ageMs, 0));
  return (await withExistingLedger((ledger) => ledger.erase({ before }))) ?? 0;
}

export async function exportLedger(writeLine: (line: string) => Promise<void>): Promise<void> {
  const exists = await withExistingLedger(async (ledger) => {
    for await (const line of ledger.export()) await writeLine(line);
    return true;
  });
  if (!exists) throw new SaydidError('not_found', 'There is no ledger to export yet. saydid run starts one.');
}
