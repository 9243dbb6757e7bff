import type { Ledger } from '../../ledger/types.ts';
import { attempt } from '../../model/attempt.ts';
import { describeFault } from '../../model/comparison.ts';
import type { Examination } from '../../model/observation.ts';
import { parseCheck } from '../config/check.ts';
import { examine } from '../evidence.ts';
import { findEntry } from '../ledger/entries.ts';
import { PUBLISH_COMPLETED, type PublishFacts, subjectOf } from '../publish/entries.ts';
import { type ClosedFacts, jobIdOf } from './entries.ts';
import { type Job, RETRY_DELAYS } from './job.ts';

export interface Inspection {
  outcome: ClosedFacts['outcome'];
  explanation: string;
  examination?: Examination;
}

const ERASED = 'The ledger erased its definition before it ran. Keep SAYDID_RETENTION longer than any `after`.';
const UNUSABLE = 'The ledger does not hold its definition as it was written, or this saydid does not accept it.';
const CUT_SHORT = 'No attempt is left, and the last was cut short. The check may end the process that runs it.';

/** Carries out a job's check. It records nothing. */
export async function inspect(ledger: Ledger, job: Job): Promise<Inspection> {
  if (await isSuperseded(ledger, job)) {
    return { outcome: 'superseded', explanation: 'A later publish has replaced what it was to check.' };
  }
  if (job.definition === undefined) return { outcome: 'lost', explanation: ERASED };
  if (job.failures > RETRY_DELAYS.length) return { outcome: 'unreadable', explanation: CUT_SHORT };

  const { recheck, folder } = job.definition;
  const { after: _after, ...input } = recheck;
  // The ledger masks what it stores, and a check with a mask in it is another check.
  const check = jobIdOf(job.about, recheck) === job.id ? attempt(() => parseCheck(input)) : undefined;
  if (check === undefined) return { outcome: 'lost', explanation: UNUSABLE };

  // With the ledger, an earlier run of a command could stand in for this one, and time is what a recheck is about.
  return judge(await examine(check, { folder }));
}

/** Publishing the same content again leaves the question as it was. */
async function isSuperseded(ledger: Ledger, { destinationId, about }: Job): Promise<boolean> {
  if (destinationId === null) return false;
  const receipts = { subject: subjectOf(destinationId), type: PUBLISH_COMPLETED };
  const own = await findEntry(ledger, { ...receipts, facts: { publishId: about } });
  const latest = await findEntry(ledger, receipts);
  if (own === undefined || latest === undefined) return false;
  return (own.facts as PublishFacts).sha256 !== (latest.facts as PublishFacts).sha256;
}

function judge(examination: Examination): Inspection {
  const failed = examination.comparisons.find(({ status }) => status === 'failed');
  if (failed) return { outcome: 'failed', explanation: describeFault(failed), examination };
  const unknown = examination.comparisons.find(({ status }) => status === 'unknown');
  if (unknown) return { outcome: 'unreadable', explanation: describeFault(unknown), examination };
  return { outcome: 'passed', explanation: 'Every expectation holds.', examination };
}
