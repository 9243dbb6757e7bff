import type { Receipt } from '../../model/receipt.ts';
import type { Target } from '../config/types.ts';
import { type DecisionFacts, decisionSubject } from '../gate/entries.ts';
import { findEntry } from '../ledger/entries.ts';
import type { Project } from '../project.ts';
import { latestReceipts } from './receipts.ts';

/** A target's latest receipt, and what the gate has said of it. */
export interface Standing {
  receipt: Receipt;
  wasAllowed: boolean;
  /** The latest decision on it. */
  verdict?: Pick<DecisionFacts, 'decision' | 'reason'>;
}

/** Undefined if nothing was ever published there. It reads only the ledger. */
export async function standingOf(project: Project, target: Target): Promise<Standing | undefined> {
  for await (const receipt of latestReceipts(project, target)) {
    const { destinationId, publishId } = receipt;
    const subject = decisionSubject(destinationId);
    const allowed = await findEntry(project.ledger, { subject, facts: { publishId, decision: 'allow' } });
    const latest = await findEntry(project.ledger, { subject, facts: { publishId } });
    const facts = latest?.facts as DecisionFacts | undefined;
    const verdict = facts && { decision: facts.decision, reason: facts.reason };
    return { receipt, wasAllowed: allowed !== undefined, verdict };
  }
  return undefined;
}
