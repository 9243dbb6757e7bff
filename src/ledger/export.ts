import type { LedgerEntry, LedgerHead } from './types.ts';

export const EXPORT_FORMAT = 'saydid-ledger';

/** The first line of an export. Nothing in it is signed. */
export interface ExportHeader {
  version: number;
  /** Public keys, in PEM form. */
  keys: string[];
  /** The saved head when the export began, which shows a file that was cut short by accident. */
  head: LedgerHead | null;
}

export async function* exportLines(header: ExportHeader, entries: AsyncIterable<LedgerEntry>): AsyncIterable<string> {
  yield JSON.stringify({ format: EXPORT_FORMAT, ...header });
  for await (const entry of entries) yield JSON.stringify(entry);
}
