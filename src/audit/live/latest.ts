import type { Claim } from '../../model/claim.ts';
import { groupBy } from '../../model/group.ts';
import type { Step } from '../../model/step.ts';
import { type AgentText, isAgentText, type Speaker, toJudged } from '../finding.ts';
import { judge } from '../judge.ts';
import { judgeUnseenRun } from '../judges/check/unseen.ts';
import { missingHistory } from '../judges/common.ts';
import { SessionRecord } from '../record/record.ts';
import type { Judged } from '../types.ts';

/** The latest steps of a session. */
export interface Window {
  speaker: Speaker;
  steps: readonly Step[];
  /** False if the session began before them. */
  isWhole: boolean;
}

export interface JudgedAgain extends Judged {
  /** Those of the same claim in the agent's earlier texts. */
  earlierFingerprints: string[];
}

/** Judges the claims of the text that follows the steps. What came before the steps is never held against it. */
export function judgeLatest(claims: readonly Claim[], text: AgentText, window: Window): JudgedAgain[] {
  const record = recordOf(window);
  record.advanceTo(text);
  const earlierTexts = window.steps.filter(isAgentText);

  const judged = new Map<string, JudgedAgain>();
  for (const claim of claims) {
    const seen = judge(claim, record);
    if (!seen) continue;
    const isBlind = seen.reason === 'subagent_word' && !showsSubagents(window.steps);
    const verdict = isBlind ? missingHistory() : (judgeUnseenRun(claim, seen, record) ?? seen);
    const judgedIn = (step: AgentText): Judged => toJudged(claim, verdict, step, window.speaker, record);
    const repeated = earlierTexts.filter((earlier) => earlier.text.includes(claim.quote));
    const own = judgedIn(text);
    judged.set(own.finding.id, { ...own, earlierFingerprints: repeated.map((step) => judgedIn(step).fingerprint) });
  }
  return [...judged.values()];
}

export function recordOf({ speaker, steps, isWhole }: Window): SessionRecord {
  const record = new SessionRecord(speaker);
  // To the judges, a session that opens with a hidden summary builds on work that they cannot see.
  const gap: Step[] = isWhole ? [] : [{ type: 'summary', text: '', file: '-', line: 0, record: 'gap' }];
  for (const step of [...gap, ...steps]) {
    if (step.type === 'tool' && step.purpose === 'wait') continue;
    record.advanceTo(step);
    record.add(step);
  }
  return record;
}

/** Whether there were subagents, and each is on record from its instructions on. If not, one may have done the work. */
function showsSubagents(steps: readonly Step[]): boolean {
  const theirs = steps.filter(({ agent, type }) => agent !== undefined && type !== 'notice');
  const byAgent = [...groupBy(theirs, ({ agent }) => agent).values()];
  return byAgent.length > 0 && byAgent.every(([first]) => first?.type === 'report');
}
