import type { ReceiptRecord } from '../../gate/receipt.ts';
import type { Receipt } from '../../model/receipt.ts';
import type { Target } from '../config/types.ts';
import { findEntry } from '../ledger/entries.ts';
import type { Project } from '../project.ts';
import { latestReceipts } from '../publish/receipts.ts';
import { findReviews } from '../review/find.ts';
import { decisionSubject } from './entries.ts';

export async function readReceiptRecord(project: Project, target: Target, receipt: Receipt): Promise<ReceiptRecord> {
  return {
    receipt,
    latestId: await findLatestId(project, target),
    isRenewal: !receipt.changed && (await isRenewal(project, target, receipt)),
    reviews: await findReviews(project.ledger, receipt.publishId),
  };
}

async function findLatestId(project: Project, target: Target): Promise<string | undefined> {
  for await (const { publishId } of latestReceipts(project, target)) return publishId;
  return undefined;
}

/**
 * The way out of `stale_evidence` is to publish again, which changes nothing. That is no cause for a review, provided
 * that it goes back to a real change which was never allowed. Otherwise old work could be passed off as new.
 */
async function isRenewal(project: Project, target: Target, receipt: Receipt): Promise<boolean> {
  const subject = decisionSubject(receipt.destinationId);
  const wasDecided = async (facts: Record<string, string>): Promise<boolean> =>
    (await findEntry(project.ledger, { subject, facts })) !== undefined;

  for await (const { publishId, sha256, changed } of latestReceipts(project, target)) {
    if (publishId === receipt.publishId) continue;
    if (sha256 !== receipt.sha256 || (await wasDecided({ publishId, decision: 'allow' }))) return false;
    if (!(await wasDecided({ publishId, reason: 'stale_evidence' }))) return false;
    if (changed) return true;
  }
  return false;
}
