import type { Ledger } from '../../ledger/types.ts';
import type { Assessment, Recovery } from '../../model/monitor.ts';
import { maskSecrets } from '../../model/redact.ts';
import {
  type EndPayload,
  type InterventionPayload,
  liveSubject,
  MONITOR_ENDED,
  MONITOR_INTERVENED,
  MONITOR_SETTLED,
  type MonitorFacts,
  projectOf,
  type SettledPayload,
} from './entries.ts';
import { extendTimeline, newTimeline } from './timeline.ts';

const MAX_GOAL_LENGTH = 200;

/** Records one live run in the ledger. A calm step costs no write. */
export class RunRecorder {
  readonly #ledger: Ledger;
  readonly #subject: string;
  readonly #facts: MonitorFacts;
  readonly #timeline = newTimeline();
  /** By the step of the intervention, until it has settled. */
  readonly #discardedSteps = new Map<number, number>();
  #goal = '';
  /** The latest write. Each waits for the one before, so that a caller need await only `end`. */
  #writing: Promise<unknown> = Promise.resolve();

  /** `cwd` says which project the run belongs to. */
  constructor(ledger: Ledger, runId: string, cwd: string = process.cwd()) {
    this.#ledger = ledger;
    this.#subject = liveSubject(runId);
    this.#facts = { project: projectOf(cwd) };
  }

  /** The start of the first goal is kept, so that a person can recognise the run. */
  noteGoal(goal: string): void {
    this.#goal ||= maskSecrets(goal).slice(0, MAX_GOAL_LENGTH);
  }

  async note({ recovery, ...assessment }: Assessment, measures: number[]): Promise<void> {
    extendTimeline(this.#timeline, { step: assessment.step, risk: assessment.risk, measures });
    await Promise.all([
      recovery && this.#settle(recovery),
      assessment.level > 0 && this.#append(MONITOR_INTERVENED, { goal: this.#goal, assessment, measures }),
    ]);
  }

  /** How many steps the roll-back or restart at `step` took out of the agent's history. */
  noteDiscarded(step: number, discardedSteps: number): void {
    this.#discardedSteps.set(step, discardedSteps);
  }

  /** A run with no steps leaves no record. */
  async end(label?: { success: boolean }): Promise<void> {
    if (this.#timeline.steps === 0) return;
    const discardedSteps = Object.fromEntries(this.#discardedSteps);
    await this.#append(MONITOR_ENDED, { goal: this.#goal, timeline: this.#timeline, discardedSteps, ...label });
  }

  #settle(recovery: Recovery): Promise<void> {
    const discardedSteps = this.#discardedSteps.get(recovery.step) ?? 0;
    this.#discardedSteps.delete(recovery.step);
    return this.#append(MONITOR_SETTLED, { recovery, discardedSteps });
  }

  async #append(type: string, payload: InterventionPayload | SettledPayload | EndPayload): Promise<void> {
    const entry = { type, subject: this.#subject, facts: this.#facts, payload };
    const written = this.#writing.then(() => this.#ledger.append(entry));
    this.#writing = written.catch(() => {});
    await written;
  }
}
