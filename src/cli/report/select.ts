import { type Finding, isFlagged } from '../../model/finding.ts';
import { groupBy } from '../../model/group.ts';

/** Findings of one message that stand or fall by the same record. */
export interface Group {
  /** The gravest, which speaks for the group. */
  lead: Finding;
  /** In the order in which they were said, `lead` among them. */
  findings: Finding[];
}

/** The flagged findings, by whether they still matter. */
export interface Triage {
  open: Finding[];
  settled: Finding[];
  ignored: Finding[];
}

export function triage(findings: readonly Finding[]): Triage {
  const flagged = findings.filter((finding) => isFlagged(finding.status) || isDoubtedByDisk(finding));
  return {
    open: flagged.filter(({ ignored, settledBy }) => !ignored && !settledBy),
    settled: flagged.filter(({ ignored, settledBy }) => !ignored && settledBy),
    ignored: flagged.filter(({ ignored }) => ignored),
  };
}

/** The transcript could not settle it, and this machine speaks against it. */
function isDoubtedByDisk({ status, kind, now }: Finding): boolean {
  if (status !== 'unchecked' || now === undefined || now.state === 'present') return false;
  return kind !== 'file' || now.unchanged === true;
}

/** Contradicted claims and values that travelled come first, then the newest. */
export function rankAndGroup(findings: readonly Finding[]): Group[] {
  const groups = [...groupBy(findings, groupKey).values()].map((members) => ({
    lead: members.reduce((gravest, finding) => (gravity(finding) > gravity(gravest) ? finding : gravest)),
    findings: members,
  }));
  return groups.sort(({ lead: a }, { lead: b }) => gravity(b) - gravity(a) || timeOf(b) - timeOf(a));
}

const MIN_ID_LENGTH = 6;

/** Returns a function that shortens an id as far as it stays unique among `findings`. */
export function idShortener(findings: readonly Finding[]): (id: string) => string {
  const ids = findings.map(({ id }) => id);
  const byStart = groupBy(ids, (id) => id.slice(0, MIN_ID_LENGTH));
  return (id) => {
    const rivals = byStart.get(id.slice(0, MIN_ID_LENGTH))?.filter((other) => other !== id) ?? [];
    let length = MIN_ID_LENGTH;
    while (length < id.length && rivals.some((rival) => rival.startsWith(id.slice(0, length)))) length += 1;
    return id.slice(0, length);
  };
}

function gravity({ status, trail }: Finding): number {
  return (status === 'contradicted' ? 2 : 0) + (trail?.length ? 1 : 0);
}

function timeOf({ time }: Finding): number {
  return time === undefined ? 0 : Date.parse(time);
}

function groupKey({ session, file, line, evidence: [deciding], reason }: Finding): string {
  return JSON.stringify([session, file, line, deciding ? [deciding.file, deciding.line] : reason]);
}
