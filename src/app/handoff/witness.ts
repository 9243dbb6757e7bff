import { resolve } from 'node:path';
import { LiveAuditor } from '../../audit/live/auditor.ts';
import { verifiedResults } from '../../audit/live/results.ts';
import { sideEffectsSince } from '../../audit/live/side-effects.ts';
import type { Finding } from '../../model/finding.ts';
import type { AgentStep } from '../../model/monitor.ts';
import { escapeControls } from '../../model/redact.ts';
import type { Origin } from '../../transcripts/steps/build.ts';
import { composeBrief } from './brief.ts';
import { followGoal, type Goal } from './goal.ts';
import { auditStepsOf } from './live-steps.ts';
import { renderBrief } from './render.ts';

/** The auditor of a live agent. In its findings, `file` is `-` and `line` is the step's index plus 1. */
export class Witness {
  readonly #cwd: string;
  readonly #auditor: LiveAuditor;
  readonly #goal: Goal = { text: '', updates: [], updatesLeftOut: 0 };

  constructor({ id, cwd }: { id: string; cwd: string }) {
    this.#cwd = resolve(cwd);
    this.#auditor = new LiveAuditor({ id, host: 'sdk', project: this.#cwd });
  }

  /** An index may repeat, and never goes back. Give the goal as the first step's `user`, since it is evidence. */
  take(step: AgentStep, index: number): void {
    for (const auditStep of auditStepsOf(step, this.#originOf(index, step.time), this.#cwd)) {
      followGoal(this.#goal, auditStep);
      this.#auditor.take(auditStep);
    }
  }

  /** The findings of this text alone, by the steps so far. */
  auditAnswer(text: string): Finding[] {
    const { line: nextIndex, time } = this.#auditor.record.now;
    return this.#auditor.judgeText({ ...this.#originOf(nextIndex, time), type: 'message', text });
  }

  /** What the steps before an index proved, and no later step has undone. */
  verified(beforeIndex = Number.POSITIVE_INFINITY): string[] {
    return verifiedResults(this.#auditor, lineOf(beforeIndex)).map(escapeControls);
  }

  /** What the steps from an index on did, which a roll-back leaves in place. */
  sideEffects(sinceIndex: number): string[] {
    return sideEffectsSince(lineOf(sinceIndex), this.#auditor.record).map(escapeControls);
  }

  /** All that a restarted agent is told. */
  async brief(): Promise<string> {
    return renderBrief(await composeBrief(this.#goal, this.#auditor));
  }

  /** The record's name is its own, since two commands of one name would read as a command and its update. */
  #originOf(index: number, time: number | undefined): Origin {
    return { file: '-', line: lineOf(index), record: `step ${this.#auditor.record.now.order}`, time };
  }
}

function lineOf(index: number): number {
  return index + 1;
}
