import { isFlagged } from '../model/finding.ts';
import { groupBy } from '../model/group.ts';
import { Lineage } from './trace/lineage.ts';
import type { Judged, SessionAudit } from './types.ts';

/** Puts sessions together: a copied claim counts once, and an unconfirmed value is followed into later sessions. */
export function joinAudits(audits: readonly SessionAudit[]): Judged[] {
  const oldestFirst = audits.toSorted(byAge);
  const everyCopy = oldestFirst.flatMap((audit) => audit.judged);
  const judged = [...groupBy(everyCopy, ({ fingerprint }) => fingerprint).values()].flatMap(bestCopy);
  const lineage = new Lineage(judged, oldestFirst);
  return judged.map((item) => lineage.withTrail(lineage.withInheritance(item)));
}

/** A fork starts when its original does, and goes on for longer. */
function byAge(a: SessionAudit, b: SessionAudit): number {
  return (a.startedAt ?? 0) - (b.startedAt ?? 0) || (a.endedAt ?? 0) - (b.endedAt ?? 0);
}

/** The original, unless only a copy has the history to judge it. Whatever settled it in any copy counts. */
function bestCopy(copies: Judged[]): Judged[] {
  const best = copies.find(({ finding }) => finding.reason !== 'history_missing') ?? copies[0];
  const settledBy = copies.find(({ finding }) => finding.settledBy)?.finding.settledBy;
  if (!best) return [];
  return [settledBy && isFlagged(best.finding.status) ? { ...best, finding: { ...best.finding, settledBy } } : best];
}
