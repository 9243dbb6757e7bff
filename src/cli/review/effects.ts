import type { Review } from '../../model/review.ts';
import { listOf, safeLine } from '../text.ts';

const RECORD_ONLY = 'It is a record only, and changes no decision.';

/** What a verdict on this review does, in a sentence. */
export function effectOf({ reason, target, waives }: Review, state: 'approved' | 'rejected'): string {
  if (reason === 'approval_required') {
    return state === 'approved' ? 'The same publish can go through, once.' : 'The same publish is refused.';
  }
  // Done checks, runs and stops have no target, and no receipt that a verdict could be bound to.
  if (target === null) return RECORD_ONLY;
  if (state === 'rejected') return 'The gate denies this receipt.';
  if (waives.length === 0) return 'The gate waives nothing, and still has to read the evidence itself.';
  return `For this receipt, the gate waives ${safeLine(listOf(waives))}. Every other check still has to pass.`;
}
