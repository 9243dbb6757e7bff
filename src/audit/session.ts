import { createHash } from 'node:crypto';
import { findClaims } from '../claims/find.ts';
import type { Claim } from '../model/claim.ts';
import { type Finding, isFlagged } from '../model/finding.ts';
import type { Session, SessionInfo } from '../model/session.ts';
import type { Step, TextStep } from '../model/step.ts';
import { isoTime, quoteText } from './evidence.ts';
import { judge, kindOf } from './judge.ts';
import { SessionRecord } from './record/record.ts';
import { OpenClaims } from './settle.ts';
import { isDistinctive } from './trace/match.ts';
import { Mentions } from './trace/mentions.ts';

import type { Judged, SessionAudit } from './types.ts';
import type { Verdict } from './verdict.ts';

const ID_LENGTH = 12;
/** A text with more is a data dump. */
const MAX_CLAIMS_A_TEXT = 300;

/** Judges every claim of a session by the steps before it, in one pass. */
export async function auditSession({ steps, ...session }: Session): Promise<SessionAudit> {
  const auditor = new Auditor(session);
  for await (const step of steps) auditor.take(step);
  return auditor.finish();
}

class Auditor {
  readonly #session: SessionInfo;
  readonly #record: SessionRecord;
  readonly #mentions: Mentions;
  readonly #open = new OpenClaims();
  readonly #judged = new Map<string, Judged>();
  #startedAt: number | undefined;
  #endedAt: number | undefined;

  constructor(session: SessionInfo) {
    this.#session = session;
    this.#record = new SessionRecord(session);
    this.#mentions = new Mentions(session.id);
  }

  take(step: Step): void {
    const record = this.#record;
    this.#startedAt ??= step.time;
    this.#endedAt = step.time ?? this.#endedAt;

    record.advanceTo(step);
    if (step.type === 'message' || step.type === 'summary') this.#judgeText(step, step.type);
    record.add(step);
    for (const source of record.sources.since(record.now.order)) this.#mentions.read(source);
    this.#open.settle(step, record);
  }

  finish(): SessionAudit {
    const { now, testRuns } = this.#record;
    const judged = [...this.#judged.values()];
    return {
      session: this.#session,
      startedAt: this.#startedAt,
      endedAt: this.#endedAt,
      steps: now.order,
      judged,
      mentions: this.#mentions.all,
      testRuns,
    };
  }

  #judgeText(step: TextStep, where: Finding['where']): void {
    for (const claim of findClaims(step.text, where).slice(0, MAX_CLAIMS_A_TEXT)) {
      const verdict = judge(claim, this.#record);
      this.#watchValues(claim, verdict);
      if (!verdict) continue;
      const judged = this.#toJudged(claim, verdict, step, where);
      if (this.#judged.has(judged.finding.id)) continue;
      this.#judged.set(judged.finding.id, judged);
      if (isFlagged(verdict.status)) this.#open.add(claim, judged.finding, this.#record.now.order);
    }
  }

  #watchValues(claim: Claim, verdict: Verdict | undefined): void {
    if (claim.type !== 'value') return;
    for (const value of claim.values) {
      const traced = verdict?.values?.find(({ text }) => text === value.text);
      // A figure given in passing is noted too, since an earlier session may have left it unconfirmed.
      const isOpen = traced
        ? traced.source !== 'run'
        : value.type === 'number' && value.decimals > 0 && isDistinctive(value);
      if (isOpen) this.#mentions.watch(value, this.#record.sources.all);
    }
  }

  #toJudged(claim: Claim, { subject, values, ...verdict }: Verdict, step: TextStep, where: Finding['where']): Judged {
    const { id: session, host, project } = this.#session;
    const clause = [step.record, claim.quote, claim.type, aspectOf(claim)];
    const finding: Finding = {
      id: digest(session, ...clause).slice(0, ID_LENGTH),
      host,
      session,
      project,
      file: step.file,
      line: step.line,
      time: isoTime(step.time),
      quote: quoteText(claim.quote),
      kind: kindOf(claim, this.#record),
      where,
      ...verdict,
    };
    return { finding, fingerprint: digest(step.time ?? session, ...clause), subject, values };
  }
}

/** Tells apart the claims of one clause: "build and tests pass", "updated a.ts and b.ts". */
function aspectOf(claim: Claim): string {
  if (claim.type === 'check') return claim.check;
  return claim.type === 'file' ? (claim.path ?? '') : '';
}

function digest(...parts: (string | number)[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
}
