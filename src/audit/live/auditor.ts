import type { Finding } from '../../model/finding.ts';
import type { Step } from '../../model/step.ts';
import { type AgentText, claimsIn, isAgentText, type Speaker, toJudged } from '../finding.ts';
import { judge } from '../judge.ts';
import { SessionRecord } from '../record/record.ts';
import { allowForOwnTools } from './own-tools.ts';
import { SupportedClaims } from './supported-claims.ts';

/** The audit's record and judges, for a session that goes on. It keeps no findings, so its memory is bounded. */
export class LiveAuditor {
  readonly record: SessionRecord;
  readonly claims = new SupportedClaims();
  readonly #speaker: Speaker;

  constructor(speaker: Speaker) {
    this.#speaker = speaker;
    this.record = new SessionRecord(speaker);
  }

  take(step: Step): void {
    if (step.type === 'tool' && step.purpose === 'wait') return;
    this.record.advanceTo(step);
    if (isAgentText(step) && step.agent === undefined) this.claims.note(claimsIn(step), this.record);
    this.record.add(step);
  }

  /** Judges a text by the steps so far, and leaves no trace of it in the record. */
  judgeText(text: AgentText): Finding[] {
    const findings = new Map<string, Finding>();
    for (const claim of claimsIn(text)) {
      const verdict = judge(claim, this.record);
      if (!verdict) continue;
      const fairVerdict = allowForOwnTools(claim, verdict, this.record);
      const { finding } = toJudged(claim, fairVerdict, text, this.#speaker, this.record);
      findings.set(finding.id, finding);
    }
    return [...findings.values()];
  }
}
