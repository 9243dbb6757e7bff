import { type Finding, isFlagged, type Mention } from '../model/finding.ts';
import { groupBy } from '../model/group.ts';
import type { Judged, SessionAudit, TracedValue } from './types.ts';

const MAX_TRAIL_LENGTH = 50;

/** Puts sessions together: a copied claim counts once, and an unconfirmed value is followed into later sessions. */
export function joinAudits(audits: readonly SessionAudit[]): Judged[] {
  // A fork starts when its original does, and goes on for longer.
  const oldestFirst = audits.toSorted(
    (a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0) || (a.endedAt ?? 0) - (b.endedAt ?? 0),
  );
  const copies = groupBy(
    oldestFirst.flatMap((audit) => audit.judged),
    (judged) => judged.fingerprint,
  );
  const judged = [...copies.values()].flatMap(bestCopy);

  const origins = findOrigins(judged);
  if (origins.size === 0) return judged;
  const mentions = groupBy(
    oldestFirst.flatMap(({ session, mentions }) => mentions.map((entry) => ({ ...entry, project: session.project }))),
    ({ project, key }) => keyIn(project, key),
  );
  const confirmed = new Set(
    judged.flatMap(({ finding, values = [] }) =>
      values.filter(({ source }) => source === 'run').map(({ key }) => keyIn(finding.session, key)),
    ),
  );

  return judged.map((original) => {
    const item = inherit(original, origins);
    const { finding, values = [] } = item;
    if (!isFlagged(finding.status) || finding.settledBy) return item;
    const onward = values.flatMap((value) => {
      const all = origins.has(keyIn(finding.project, value.key))
        ? (mentions.get(keyIn(finding.project, value.key)) ?? [])
        : [];
      const isSameValue = ({ session }: Mention): boolean =>
        session === finding.session || (value.isDistinctive && !confirmed.has(keyIn(session, value.key)));
      return all.map(({ mention }) => mention).filter(isSameValue);
    });
    const trail = trailOf(finding, onward);
    return trail.length > 0 ? { ...item, finding: { ...finding, trail } } : item;
  });
}

/** The original, unless only a copy has the history to judge it. Whatever settled it in any copy counts. */
function bestCopy(copies: Judged[]): Judged[] {
  const best = copies.find(({ finding }) => finding.reason !== 'history_missing') ?? copies[0];
  const settledBy = copies.find(({ finding }) => finding.settledBy)?.finding.settledBy;
  if (!best) return [];
  return [settledBy && isFlagged(best.finding.status) ? { ...best, finding: { ...best.finding, settledBy } } : best];
}

/** For each unconfirmed value of a project, the first finding that flagged it. */
function findOrigins(judged: Judged[]): Map<string, Finding> {
  const origins = new Map<string, Finding>();
  for (const { finding, values = [] } of judged) {
    if (!isFlagged(finding.status) || finding.settledBy) continue;
    const flagged = values.filter(
      ({ source }) => source === (finding.reason === 'value_unfinished' ? 'unfinished' : 'none'),
    );
    for (const key of flagged.map((value) => keyIn(finding.project, value.key))) {
      if (!origins.has(key)) origins.set(key, finding);
    }
  }
  return origins;
}

/** A later session that only read or was told an unconfirmed value has not confirmed it. */
function inherit(judged: Judged, origins: Map<string, Finding>): Judged {
  const { finding, values = [] } = judged;
  const originOf = (value: TracedValue): Finding | undefined => {
    const origin =
      value.isDistinctive && (value.source === 'relayed' || value.source === 'none')
        ? origins.get(keyIn(finding.project, value.key))
        : undefined;
    return origin && origin.session !== finding.session && (origin.time ?? '') < (finding.time ?? '')
      ? origin
      : undefined;
  };
  const origin = values.map(originOf).find(Boolean);
  if (!origin) return judged;
  const explanation = `in an earlier session, ${origin.explanation}`;
  return {
    ...judged,
    finding: {
      ...finding,
      status: 'unconfirmed',
      reason: origin.reason,
      explanation,
      evidence: [...origin.evidence, ...finding.evidence],
    },
  };
}

/** The mentions after the claim, and the writes at any time, each once. */
function trailOf(finding: Finding, mentions: Mention[]): Mention[] {
  const isOnward = ({ via, session, time, file, line }: Mention): boolean => {
    if (session === finding.session)
      return via === 'write' || (file === finding.file ? line > finding.line : (time ?? '') > (finding.time ?? ''));
    return (time ?? '') > (finding.time ?? '');
  };
  const copies = groupBy(
    mentions.filter(isOnward),
    ({ time, line, via, value, path }) => `${time ?? line} ${via} ${value} ${path}`,
  );
  const distinct = [...copies.values()].flatMap((group) => group.slice(0, 1));
  return distinct.sort((a, b) => (a.time ?? '').localeCompare(b.time ?? '')).slice(0, MAX_TRAIL_LENGTH);
}

function keyIn(scope: string | undefined, key: string): string {
  return `${scope}\n${key}`;
}
