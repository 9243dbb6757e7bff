import { isErased } from './entry.ts';
import type { LedgerEntry, NewEntry } from './types.ts';

export const ERASURE_TYPE = 'ledger.erased';

export type ErasureCause = 'forget' | 'prune' | 'retention';

/** Sequence numbers, with both ends included. */
type Range = [first: number, last: number];

/** The entry that puts an erasure on the record. `sequences` are in rising order. */
export function erasureEntry(cause: ErasureCause, sequences: readonly number[]): NewEntry {
  const ranges: Range[] = [];
  for (const sequence of sequences) extend(ranges, sequence);
  return { type: ERASURE_TYPE, subject: 'ledger', facts: { cause, count: sequences.length, ranges } };
}

/** Follows a chain, and keeps the absent payloads that no erasure has yet accounted for. Ranges keep it small. */
export class MissingPayloads {
  #ranges: Range[] = [];

  note(entry: LedgerEntry): void {
    if (isErased(entry)) extend(this.#ranges, entry.sequence);
    if (entry.type !== ERASURE_TYPE) return;
    for (const erased of entry.facts.ranges as Range[]) {
      this.#ranges = this.#ranges.flatMap((missing) => subtract(missing, erased));
    }
  }

  get first(): number | undefined {
    return this.#ranges[0]?.[0];
  }
}

function extend(ranges: Range[], sequence: number): void {
  const latest = ranges.at(-1);
  if (latest?.[1] === sequence - 1) latest[1] = sequence;
  else ranges.push([sequence, sequence]);
}

function subtract([first, last]: Range, [firstErased, lastErased]: Range): Range[] {
  const before: Range = [first, Math.min(last, firstErased - 1)];
  const after: Range = [Math.max(first, lastErased + 1), last];
  return [before, after].filter(([from, to]) => from <= to);
}
