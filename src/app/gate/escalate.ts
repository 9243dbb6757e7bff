import { waivableReasons } from '../../gate/conclude.ts';
import type { GateResult, PublishClaim } from '../../model/gate.ts';
import type { Project } from '../project.ts';
import { findReviews } from '../review/find.ts';
import { openReview } from '../review/open.ts';
import type { Inquiry } from './inquiry.ts';

/** Gives a `review` decision its review: the one that is open for the same reason, or else a new one. */
export async function referToPerson(
  project: Project,
  { scope, receipt }: Inquiry,
  { id, reason, target, explanation, checks, observations }: GateResult,
  claim: PublishClaim | undefined,
): Promise<Pick<GateResult, 'reviewId' | 'warnings'>> {
  const about = receipt?.publishId ?? scope;
  const earlier = (await findReviews(project.ledger, about)).filter((review) => review.reason === reason);
  const open = earlier.find(({ state }) => state === 'open');
  if (open) return { reviewId: open.id, warnings: [] };

  const { review, warnings } = await openReview(project, {
    reason: reason === 'no_change' ? reason : 'retries_exhausted',
    about,
    // A question that was answered and has come up again is asked anew.
    cause: String(earlier.length),
    target,
    explanation,
    waives: waivableReasons(checks),
    evidence: { decisionId: id, policy: project.config.source, claim, receipt, checks, observations },
  });
  return { reviewId: review.id, warnings };
}
