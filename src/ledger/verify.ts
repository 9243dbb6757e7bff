import { SaydidError } from '../model/errors.ts';
import type { PublicKey } from '../signing/keys.ts';
import { findFlaw, hashEntry } from './entry.ts';
import { MissingPayloads } from './erasure.ts';
import type { LedgerEntry, LedgerHead, LedgerProblem, LedgerVerification } from './types.ts';

export interface Trust {
  keys: readonly PublicKey[];
  /** Entries that the chain is known to have held. */
  heads: LedgerHead[];
}

type Entries = AsyncIterable<LedgerEntry> | Iterable<LedgerEntry>;
type Reason = Exclude<LedgerProblem['reason'], 'unreadable'>;

const EXPLANATIONS: Record<Reason, string> = {
  changed: 'was changed after it was signed',
  removed: 'was removed',
  reordered: 'is not in its place: the entries were reordered',
  unknown_key: 'is signed by a key that is not trusted',
  payload_changed: 'has a payload that was changed',
  payload_removed: 'has lost its payload, and no erasure is on the record',
  tail_cut: 'and all after it are gone: a saved head shows that the ledger was longer',
  head_mismatch: 'is not the one that a saved head names: the ledger was cut or replaced, and written again',
};

/** Follows a chain as far as its first problem, in one pass and with one entry in memory. */
export async function verifyChain(entries: Entries, trust: Trust): Promise<LedgerVerification> {
  const walk = new ChainWalk(trust);
  const problem = await walk.follow(entries).catch((error: unknown) => unreadable(walk.next, error));
  return {
    ok: problem === undefined,
    entries: walk.next - 1,
    head: walk.last,
    checkedHeads: trust.heads,
    ...(problem && { problem }),
  };
}

/** The verdict on a ledger that is too damaged to be opened. Any other error is thrown again. */
export function failedToOpen(error: unknown): LedgerVerification {
  return { ok: false, entries: 0, head: null, checkedHeads: [], problem: unreadable(1, error) };
}

export function problemAt(sequence: number, reason: Reason): LedgerProblem {
  return { sequence, reason, explanation: `Entry ${sequence} ${EXPLANATIONS[reason]}.` };
}

class ChainWalk {
  /** The last sound entry. */
  last: LedgerHead | null = null;
  readonly #trust: Trust;
  readonly #missingPayloads = new MissingPayloads();

  constructor(trust: Trust) {
    this.#trust = trust;
  }

  get next(): number {
    return (this.last?.sequence ?? 0) + 1;
  }

  async follow(entries: Entries): Promise<LedgerProblem | undefined> {
    let hasGap = false;
    for await (const entry of entries) {
      // After a gap, all that is left to learn is whether the missing entry turns up later.
      if (hasGap && entry.sequence === this.next) return problemAt(this.next, 'reordered');
      hasGap ||= entry.sequence > this.next;
      if (hasGap) continue;

      const reason = this.#checkLink(entry) ?? findFlaw(entry, this.#trust.keys) ?? this.#checkHeads(entry);
      if (reason !== undefined) return problemAt(this.next, reason);
      this.#missingPayloads.note(entry);
      this.last = { sequence: entry.sequence, hash: entry.hash };
    }
    return hasGap ? problemAt(this.next, 'removed') : this.#checkEnd();
  }

  #checkLink(entry: LedgerEntry): Reason | undefined {
    const link = { sequence: this.next, previous: this.last?.hash ?? null };
    if (entry.sequence === link.sequence && entry.previous === link.previous) return undefined;
    const belongsHere = hashEntry({ ...entry, ...link }) === entry.hash;
    return belongsHere ? 'changed' : 'reordered';
  }

  #checkHeads({ sequence, hash }: LedgerEntry): Reason | undefined {
    const differs = this.#trust.heads.some((head) => head.sequence === sequence && head.hash !== hash);
    return differs ? 'head_mismatch' : undefined;
  }

  #checkEnd(): LedgerProblem | undefined {
    if (this.#trust.heads.some((head) => head.sequence >= this.next)) return problemAt(this.next, 'tail_cut');
    const { first } = this.#missingPayloads;
    return first === undefined ? undefined : problemAt(first, 'payload_removed');
  }
}

/** Damage is a verdict on the ledger. Any other error only kept us from reaching one. */
function unreadable(sequence: number, error: unknown): LedgerProblem {
  if (!(error instanceof SaydidError) || error.code !== 'damaged') throw error;
  return { sequence, reason: 'unreadable', explanation: error.message };
}
