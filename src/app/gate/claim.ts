import { readCopy } from '../../evidence/copy.ts';
import { type CopyReader, checkCopies } from '../../gate/copies.ts';
import { checkReceipt, invalidReceipt } from '../../gate/receipt.ts';
import { checkScope, findTarget } from '../../gate/scope.ts';
import type { PublishClaim } from '../../model/gate.ts';
import type { Config, Target } from '../config/types.ts';
import type { Project } from '../project.ts';
import { destinationIdOf, readDestination } from '../publish/destination.ts';
import { findReceipt } from '../publish/receipts.ts';
import { type Inquiry, projectId } from './inquiry.ts';
import { readReceiptRecord } from './receipt-record.ts';

/** Follows a claim from its target to its receipt to the live copy, as far as each step leads to the next. */
export async function inquireIntoClaim(project: Project, claim: PublishClaim, startedAt?: Date): Promise<Inquiry> {
  const { config } = project;
  const targets = [...config.targets.values()];
  const inScope = checkScope(claim.target, targets);
  const target = findTarget(claim.target, targets);
  if (target === undefined) return { scope: projectId(config), checks: [inScope], observations: [], reviews: [] };

  const scope = destinationIdOf(target, config);
  const found =
    claim.publishId === undefined
      ? { problem: 'no publishId in the claim' }
      : await findReceipt(project, target, claim.publishId);
  if ('problem' in found) {
    return { scope, target, checks: [inScope, invalidReceipt(found.problem)], observations: [], reviews: [] };
  }

  const { receipt } = found;
  const now = new Date();
  const [live, record] = await Promise.all([
    target.risk === 'low' ? undefined : checkCopies(receipt, target.content, readerOf(target, config), now),
    readReceiptRecord(project, target, receipt),
  ]);
  return {
    scope,
    target,
    receipt,
    checks: [inScope, ...checkReceipt(claim, record, { ...target, startedAt }, now), ...(live?.checks ?? [])],
    observations: live?.copies.map(({ observation }) => observation) ?? [],
    reviews: [...record.reviews],
  };
}

/** Every address comes from the config, and none from the claim. */
function readerOf(target: Target, config: Config): CopyReader {
  const { live, origin } = target;
  const destination: CopyReader['destination'] = () => readDestination(target, config);
  if (live === undefined) return { destination };
  return {
    destination,
    web: {
      live: () => readCopy({ http: live }, target),
      origin: () => readCopy(origin === undefined ? { http: live, from: 'origin' } : { http: origin }, target),
    },
  };
}
