import type { Ledger } from '../../ledger/types.ts';
import type { Review } from '../../model/review.ts';
import { readReviews } from './find.ts';
import { reviewUnknownRuns } from './runs.ts';

/** The open reviews, or all of them, newest first and without their evidence. */
export async function listReviews(ledger: Ledger, { all = false }: { all?: boolean } = {}): Promise<Review[]> {
  await reviewUnknownRuns(ledger);
  const reviews = await readReviews(ledger, { latestOfSubject: !all, newestFirst: true });
  return reviews.map(({ evidence: _evidence, ...review }) => review);
}
