import type { AppendCondition, Ledger, LedgerEntry, LedgerQuery, NewEntry } from '../../ledger/types.ts';
import { SaydidError } from '../../model/errors.ts';

/** The newest entry that matches. */
export async function findEntry(ledger: Ledger, query: LedgerQuery): Promise<LedgerEntry | undefined> {
  for await (const entry of ledger.entries({ ...query, newestFirst: true, limit: 1 })) return entry;
  return undefined;
}

/** Undefined if another writer came first. */
export async function tryAppend(
  ledger: Ledger,
  entry: NewEntry,
  condition: AppendCondition,
): Promise<LedgerEntry | undefined> {
  try {
    return await ledger.append(entry, condition);
  } catch (error) {
    if (error instanceof SaydidError && error.code === 'conflict') return undefined;
    throw error;
  }
}
