import type { ReviewContext } from '../review/open.ts';
import { resendReviews } from '../review/resend.ts';
import { reviewUnknownRuns } from '../review/runs.ts';
import { type Attempt, carryOutJob } from './carry-out.ts';
import { findJobs, isDue, type Job } from './job.ts';

export interface JobSummary extends Pick<Job, 'id' | 'about' | 'decisionId' | 'target'> {
  /** The check's name, or what it reads. Null once it has been erased. */
  name: string | null;
}

export interface RecheckReport {
  ran: (JobSummary & Omit<Attempt, 'warnings'>)[];
  pending: (JobSummary & Pick<Job, 'dueAt' | 'failures'> & { running: boolean })[];
  /** The ids of the reviews that were opened, for rechecks and for runs whose end nobody saw. */
  opened: string[];
  /** The ids of the earlier reviews that the webhook has now heard of. */
  delivered: string[];
  warnings: string[];
}

/** Runs the ledger's due rechecks, of whatever project, one at a time. Several processes may do so at once. */
export async function runDueRechecks(context: ReviewContext): Promise<RecheckReport> {
  const { ledger, config } = context;
  const opened = (await reviewUnknownRuns(ledger)).map(({ id }) => id);
  // Before the jobs, so that a delivery that fails now is not tried twice in a row.
  const { delivered, warnings } = config
    ? await resendReviews(ledger, config)
    : { delivered: [], warnings: [] as string[] };

  const ran: RecheckReport['ran'] = [];
  for (const job of (await findJobs(ledger)).filter(isDue)) {
    const attempt = await carryOutJob(context, job);
    if (attempt === undefined) continue;
    const { warnings: trouble, ...result } = attempt;
    ran.push({ ...summarize(job), ...result });
    warnings.push(...trouble);
    if (result.reviewId !== null) opened.push(result.reviewId);
  }

  const pending = (await findJobs(ledger)).map((job) => {
    return { ...summarize(job), dueAt: job.dueAt, failures: job.failures, running: job.supervisor !== undefined };
  });
  return { ran, pending, opened, delivered, warnings };
}

function summarize({ id, about, decisionId, target, definition }: Job): JobSummary {
  return { id, about, decisionId, target, name: definition?.name ?? null };
}
