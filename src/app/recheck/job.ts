import type { Ledger, LedgerEntry } from '../../ledger/types.ts';
import { findEntry, tryAppend } from '../ledger/entries.ts';
import { findSupervisor } from '../ledger/supervisor.ts';
import {
  type ClosedFacts,
  type Progress,
  RECHECK_POSTPONED,
  RECHECK_SCHEDULED,
  RECHECK_STARTED,
  type ScheduledFacts,
  type ScheduledPayload,
} from './entries.ts';

/** The waits before the second and the third attempt to read the evidence. */
export const RETRY_DELAYS = ['5m', '30m'];

/** A recheck that is not closed, as its first and its latest entry tell it. */
export interface Job extends ScheduledFacts {
  /** Absent once it has been erased. */
  definition?: ScheduledPayload;
  latest: Pick<LedgerEntry, 'subject' | 'sequence'>;
}

/** Soonest first. */
export async function findJobs(ledger: Ledger): Promise<Job[]> {
  // By subject, since another process may move a job on between two of the queries.
  const jobs = new Map<string, Job>();
  for (const type of [RECHECK_SCHEDULED, RECHECK_POSTPONED, RECHECK_STARTED]) {
    for await (const latest of ledger.entries({ type, latestOfSubject: true })) {
      const first = await findEntry(ledger, { subject: latest.subject, type: RECHECK_SCHEDULED });
      const definition = first?.payload as ScheduledPayload | undefined;
      const facts = { ...(first?.facts as ScheduledFacts), ...(latest.facts as Progress) };
      jobs.set(latest.subject, { ...facts, definition, latest });
    }
  }
  return [...jobs.values()].sort((a, b) => Date.parse(a.dueAt) - Date.parse(b.dueAt));
}

export function isDue({ dueAt, supervisor }: Job): boolean {
  return Date.parse(dueAt) <= Date.now() || (supervisor !== undefined && findSupervisor(supervisor) === 'dead');
}

/** Adds the job's next entry. Undefined if another process has moved it on meanwhile. */
export async function advance(
  ledger: Ledger,
  job: Job,
  type: string,
  facts: Progress | ClosedFacts,
): Promise<Job | undefined> {
  const { subject, sequence } = job.latest;
  const latest = await tryAppend(ledger, { type, subject, facts }, { after: sequence });
  return latest && { ...job, ...facts, latest };
}
