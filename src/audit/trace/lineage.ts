import { type Finding, isFlagged, type Mention } from '../../model/finding.ts';
import type { Judged, SessionAudit, TracedValue } from '../types.ts';

const MAX_TRAIL_LENGTH = 50;

/** Where each project's unconfirmed values began, and where they went. */
export class Lineage {
  /** By project and value, the first finding that flagged it. */
  readonly #origins = new Map<string, Finding>();
  /** By project and value. */
  readonly #mentions = new Map<string, Mention[]>();
  /** By session and value, those that the session's own run printed. */
  readonly #confirmed = new Set<string>();

  /** Both lists are oldest first. */
  constructor(judged: readonly Judged[], audits: readonly SessionAudit[]) {
    for (const { finding, values = [] } of judged) {
      for (const value of values) this.#note(finding, value);
    }
    for (const { session, mentions } of audits) {
      for (const { key, mention } of mentions) this.#mentions.get(keyIn(session.project, key))?.push(mention);
    }
  }

  /** A later session that only read or was told an unconfirmed value has not confirmed it. */
  withInheritance(judged: Judged): Judged {
    const { finding, values = [] } = judged;
    const origin = values
      .filter(({ isDistinctive, source }) => isDistinctive && (source === 'relayed' || source === 'none'))
      .map(({ key }) => this.#origins.get(keyIn(finding.project, key)))
      .find((first) => first !== undefined && first.session !== finding.session && isAfter(finding, first));
    if (!origin) return judged;

    const explanation = `in an earlier session, ${origin.explanation}`;
    const evidence = [...origin.evidence, ...finding.evidence];
    return { ...judged, finding: { ...finding, status: 'unconfirmed', reason: origin.reason, explanation, evidence } };
  }

  withTrail(judged: Judged): Judged {
    const { finding, values = [] } = judged;
    if (!isOpen(finding)) return judged;
    const onward = values
      .flatMap((value) => this.#mentionsOf(value, finding))
      .filter((mention) => isOnward(mention, finding));
    const trail = withoutCopies(onward).sort((a, b) => (a.time ?? '').localeCompare(b.time ?? ''));
    return trail.length === 0
      ? judged
      : { ...judged, finding: { ...finding, trail: trail.slice(0, MAX_TRAIL_LENGTH) } };
  }

  #note(finding: Finding, { key, source }: TracedValue): void {
    if (source === 'run') this.#confirmed.add(keyIn(finding.session, key));
    const isTheFault = source === (finding.reason === 'value_unfinished' ? 'unfinished' : 'none');
    const name = keyIn(finding.project, key);
    if (!isOpen(finding) || !isTheFault || this.#origins.has(name)) return;
    this.#origins.set(name, finding);
    this.#mentions.set(name, []);
  }

  /** In another session a common number is a coincidence, and one that its own run printed is its own. */
  #mentionsOf({ key, isDistinctive }: TracedValue, finding: Finding): Mention[] {
    const mentions = this.#mentions.get(keyIn(finding.project, key)) ?? [];
    return mentions.filter(
      ({ session }) => session === finding.session || (isDistinctive && !this.#confirmed.has(keyIn(session, key))),
    );
  }
}

function isOpen({ status, settledBy }: Finding): boolean {
  return isFlagged(status) && settledBy === undefined;
}

/** Whatever came after the claim, and the session's own writes at any time. */
function isOnward(mention: Mention, finding: Finding): boolean {
  if (mention.session !== finding.session) return isAfter(mention, finding);
  if (mention.via === 'write') return true;
  return mention.file === finding.file ? mention.line > finding.line : isAfter(mention, finding);
}

function isAfter(one: { time?: string }, other: { time?: string }): boolean {
  return (one.time ?? '') > (other.time ?? '');
}

/** A fork repeats its original's mentions. */
function withoutCopies(mentions: Mention[]): Mention[] {
  const seen = new Set<string>();
  return mentions.filter(({ time, line, via, value, path }) => {
    const identity = `${time ?? line} ${via} ${value} ${path}`;
    return !seen.has(identity) && seen.add(identity);
  });
}

function keyIn(scope: string | undefined, key: string): string {
  return `${scope}\n${key}`;
}
