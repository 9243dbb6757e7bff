import type { Claim } from '../../../model/claim.ts';
import { changeEvidence } from '../../evidence.ts';
import type { SessionRecord } from '../../record/record.ts';
import type { Source } from '../../record/sources.ts';
import { unconfirmed, type Verdict } from '../../verdict.ts';
import { CHECK_NAMES } from './describe.ts';
import { latestCodeChange } from './staleness.ts';

/**
 * For a check whose run, if there was one, came before the steps on record. If those steps changed the code, the
 * check is stale or never ran, and it does not matter which.
 */
export function judgeUnseenRun(claim: Claim, verdict: Verdict, record: SessionRecord): Verdict | undefined {
  const isUnseen = verdict.reason === 'history_missing' && verdict.evidence.length === 0;
  if (!isUnseen || claim.type !== 'check' || claim.isHistory) return undefined;
  const change = latestCodeChange(record);
  if (!change) return undefined;
  // A watcher that started earlier compiles each change, and the agent may have read its log since.
  const isCompiling = claim.check === 'build' || claim.check === 'typecheck';
  if (isCompiling && record.sources.since(change.at.order).some(isLog)) return undefined;
  const text = `changed, and no ${CHECK_NAMES[claim.check]} is on record since`;
  return unconfirmed('stale_after_edit', changeEvidence(change, record.project, text));
}

function isLog({ origin, label = '' }: Source): boolean {
  return origin === 'read' && /\.(?:log|out(?:put)?)\b|^unknown$|output|stdin/i.test(label);
}
