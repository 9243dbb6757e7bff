import type { Ledger } from '../../ledger/types.ts';
import type { Review } from '../../model/review.ts';
import type { RunReason } from '../../model/run.ts';
import { findEntry } from '../ledger/entries.ts';
import { type EndFacts, RUN_ENDED, RUN_STARTED, type StartFacts } from '../ledger/run-entries.ts';
import { findSupervisor } from '../ledger/supervisor.ts';
import { type OpenedReview, openReview } from './open.ts';

/** The review only refers to the run, so that forgetting the run leaves no copy of its command or output. */
export function reviewRun(ledger: Ledger, runId: string, reason: RunReason): Promise<OpenedReview> {
  const what =
    reason === 'would_not_die'
      ? 'A process of a run outlived SIGKILL, and may still be at work.'
      : 'Nobody saw how a run ended.';
  const explanation = `${what} Check what it did before you run it again.`;
  const request = { reason: 'run_unknown', about: runId, cause: '', target: null, explanation, evidence: {} } as const;
  return openReview({ ledger }, request);
}

/** Opens the reviews that supervisors did not live to open, and gives them. */
export async function reviewUnknownRuns(ledger: Ledger): Promise<Review[]> {
  const opened: Review[] = [];
  for await (const { id, reason } of findUnknownRuns(ledger)) {
    const { review, isNew } = await reviewRun(ledger, id, reason);
    if (isNew) opened.push(review);
  }
  return opened;
}

async function* findUnknownRuns(ledger: Ledger): AsyncIterable<{ id: string; reason: RunReason }> {
  for await (const { subject, facts } of ledger.entries({ type: RUN_STARTED, latestOfSubject: true })) {
    if (findSupervisor((facts as StartFacts).supervisor) !== 'dead') continue;
    // It may have recorded the end, and exited, since its start was read.
    const end = await findEntry(ledger, { subject, type: RUN_ENDED });
    if (end === undefined) yield { id: subject, reason: 'supervisor_died' };
  }
  for await (const { subject, facts } of ledger.entries({ type: RUN_ENDED, facts: { outcome: 'unknown' } })) {
    yield { id: subject, reason: (facts as EndFacts).reason };
  }
}
