import type { Ledger } from '../../ledger/types.ts';
import { SaydidError } from '../../model/errors.ts';
import { maskSecrets } from '../../model/redact.ts';
import type { Review } from '../../model/review.ts';
import { findEntry, tryAppend } from '../ledger/entries.ts';
import { maskEnvironmentSecrets } from '../ledger/mask-environment.ts';
import {
  type DecidedFacts,
  type DecidedPayload,
  REVIEW_DECIDED,
  REVIEW_OPENED,
  reviewSubject,
  toReview,
} from './entries.ts';
import { noSuchReview, showReview } from './show.ts';

const MAX_NAME_LENGTH = 200;

export interface Verdict {
  state: 'approved' | 'rejected';
  /** The caller vouches for it. It is kept for ever. */
  by: string;
  note: string;
}

/** Records the one verdict that a review can have. Whoever comes second gets a `conflict`. `id` is the whole id. */
export async function decideReview(ledger: Ledger, id: string, verdict: Verdict): Promise<Review> {
  const [by, note] = [verdict.by.trim(), verdict.note.trim()];
  if (note === '') throw new SaydidError('bad_usage', 'A verdict needs a note that says why.');
  if (by === '' || by.length > MAX_NAME_LENGTH) {
    throw new SaydidError(
      'bad_usage',
      `A verdict needs the name of who gave it, in 1 to ${MAX_NAME_LENGTH} characters.`,
    );
  }

  const subject = reviewSubject(id);
  const opened = await findEntry(ledger, { subject, type: REVIEW_OPENED });
  if (opened === undefined) throw noSuchReview(id);

  const facts: DecidedFacts = { state: verdict.state, by: maskSecrets(by) };
  const payload: DecidedPayload = maskEnvironmentSecrets({ note });
  const decided = await tryAppend(
    ledger,
    { type: REVIEW_DECIDED, subject, facts, payload },
    { after: opened.sequence },
  );
  if (decided === undefined) throw alreadyDecided(await showReview(ledger, id));
  return toReview(opened, decided);
}

export function alreadyDecided({ id, state, verdict }: Review): SaydidError {
  if (state === 'withdrawn') {
    return new SaydidError('conflict', `Review ${id} needs no verdict: the gate has since allowed the work.`);
  }
  return new SaydidError('conflict', `Review ${id} was already ${state} by ${verdict?.by}. A verdict is final.`);
}
