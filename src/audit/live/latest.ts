import type { Claim } from '../../model/claim.ts';
import type { Finding } from '../../model/finding.ts';
import { groupBy } from '../../model/group.ts';
import type { Step } from '../../model/step.ts';
import { type AgentText, isAgentText, type Speaker, toJudged } from '../finding.ts';
import { judge } from '../judge.ts';
import { judgeUnseenRun } from '../judges/check/unseen.ts';
import { missingHistory } from '../judges/common.ts';
import { SessionRecord } from '../record/record.ts';
import type { Judged } from '../types.ts';
import type { Verdict } from '../verdict.ts';

/** The latest steps of a session. */
export interface Window {
  speaker: Speaker;
  steps: readonly Step[];
  /** False if the session began before them. */
  isWhole: boolean;
}

export interface LatestJudged extends Judged {
  /** Those of the same claim in the agent's earlier texts. */
  earlierFingerprints: string[];
  /** Set if a step before the window may have made a flagged claim true, so that only the disk can tell. */
  needsDisk: boolean;
}

/** Judges the claims of the text that follows the steps. What came before the steps is never held against it. */
export function judgeLatest(claims: readonly Claim[], text: AgentText, window: Window): LatestJudged[] {
  const record = recordOf(window);
  record.advanceTo(text);
  const earlierTexts = window.steps.filter(isAgentText);

  const judged = new Map<string, LatestJudged>();
  for (const claim of claims) {
    const verdict = judgeInWindow(claim, record, window);
    if (!verdict) continue;
    const judgedIn = (step: AgentText): Judged => toJudged(claim, verdict, step, window.speaker, record);
    const repeats = earlierTexts.filter((earlier) => earlier.text.includes(claim.quote)).map(judgedIn);
    const own = judgedIn(text);
    judged.set(own.finding.id, {
      ...own,
      earlierFingerprints: repeats.map(({ fingerprint }) => fingerprint),
      needsDisk: !window.isWhole && mayBeEarlierDeed(claim, verdict, record),
    });
  }
  return [...judged.values()];
}

/** The finding as it stands once the disk has been asked. */
export function afterDisk({ needsDisk }: LatestJudged, finding: Finding): Finding {
  const isRefuted = finding.now !== undefined && finding.now.state !== 'present';
  return needsDisk && !isRefuted ? { ...finding, ...missingHistory() } : finding;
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

function judgeInWindow(claim: Claim, record: SessionRecord, { steps }: Window): Verdict | undefined {
  const verdict = judge(claim, record);
  if (verdict?.reason === 'subagent_word' && !showsSubagents(steps)) return missingHistory();
  return verdict && (judgeUnseenRun(claim, verdict, record) ?? verdict);
}

/** A check is as good as its latest run. A write or a commit stays made, whatever failed after it. */
function mayBeEarlierDeed(claim: Claim, { reason }: Verdict, { prompts }: SessionRecord): boolean {
  if (claim.type === 'commit') return claim.hash !== undefined && reason === 'run_failed';
  if (claim.type !== 'file') return false;
  if (reason === 'run_failed') return claim.action !== 'save';
  const showsWholeTurn = prompts.length > 0;
  return !showsWholeTurn && (reason === 'write_failed' || reason === 'wrong_path');
}

/** Whether there were subagents, and each is on record from its instructions on. If not, one may have done the work. */
function showsSubagents(steps: readonly Step[]): boolean {
  const theirs = steps.filter(({ agent, type }) => agent !== undefined && type !== 'notice');
  const byAgent = [...groupBy(theirs, ({ agent }) => agent).values()];
  return byAgent.length > 0 && byAgent.every(([first]) => first?.type === 'report');
}
