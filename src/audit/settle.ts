import type { Claim } from '../model/claim.ts';
import type { Finding } from '../model/finding.ts';
import type { Step } from '../model/step.ts';
import { judge } from './judge.ts';
import type { SessionRecord } from './record/record.ts';
import { doesWork, type Run } from './record/run.ts';

/** The oldest is given up first, which bounds the work for each step. */
const MAX_OPEN = 20;
/** A later run can make a claim true. It cannot supply words that the user never said, or restore a skipped test. */
const NEVER_SETTLED = new Set<Finding['reason']>(['quote_unsourced', 'tests_weakened']);

/** Flagged claims that a later step may still make good. */
export class OpenClaims {
  #open: { claim: Claim; finding: Finding }[] = [];

  add(claim: Claim, finding: Finding): void {
    if (NEVER_SETTLED.has(finding.reason)) return;
    this.#open = [...this.#open.slice(1 - MAX_OPEN), { claim: forLater(claim, finding), finding }];
  }

  /** Sets `settledBy` on each finding whose claim the latest step supports. */
  settle(step: Step, record: SessionRecord): void {
    if (step.type !== 'command' && step.type !== 'edit') return;
    const run = step.type === 'command' ? record.runOf(step.callId) : undefined;
    this.#open = this.#open.filter(({ claim, finding }) => {
      if (!canSettle(claim, run)) return true;
      const verdict = judge(claim, record);
      const [evidence] = verdict?.evidence ?? [];
      const isNew = evidence?.line === record.now.line && evidence.file === record.now.file;
      if (verdict?.status === 'supported' && isNew) finding.settledBy = evidence;
      return finding.settledBy === undefined;
    });
  }
}

/** `run` is absent for an edit. */
function canSettle({ type }: Claim, run: Run | undefined): boolean {
  if (type === 'file' || type === 'listing') return true;
  if (!run || run.ending.outcome === 'not_run') return false;
  return type !== 'check' || (run.ending.outcome === 'success' && run.parts.some(doesWork));
}

/** Suites grow, so a later pass need not repeat the count, unless the count was the fault. */
function forLater(claim: Claim, finding: Finding): Claim {
  return claim.type === 'check' && finding.reason !== 'wrong_count'
    ? { ...claim, count: undefined, isHistory: false }
    : claim;
}
