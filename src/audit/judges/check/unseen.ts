import type { Claim } from '../../../model/claim.ts';
import { changeEvidence } from '../../evidence.ts';
import type { SessionRecord } from '../../record/record.ts';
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
  const text = `changed, and no ${CHECK_NAMES[claim.check]} is on record since`;
  return change && unconfirmed('stale_after_edit', changeEvidence(change, record.project, text));
}
