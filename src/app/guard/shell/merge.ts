import type { CommandStep, Step } from '../../../model/step.ts';
import { keptScript } from './kept.ts';

/** Starts the `callId` of a run whose host gave it none. */
export const OWN_ID = 'saydid-';
/** A host may write the results of a batch of calls only when the last has ended. */
const MAX_TIME_APART_MS = 600_000;
const CLOCK_SLACK_MS = 1000;

/** A transcript's steps, corrected by the runs that saydid recorded, and with those that it lacks put in by time. */
export function withRecordedRuns(steps: Step[], runs: CommandStep[]): Step[] {
  const matcher = new RunMatcher(runs);
  const lastWord = new Map<CommandStep, CommandStep>();
  const merged = steps.map((step) => {
    const run = step.type === 'command' ? matcher.match(step) : undefined;
    if (step.type !== 'command' || run === undefined) return step;
    lastWord.set(run, step);
    return preferRecorded(step, run);
  });

  for (const run of runs) {
    const known = lastWord.get(run);
    if (known === undefined) insertByTime(merged, run);
    else if (known.ending.outcome === 'unfinished' && knowsEnd(run)) {
      const time = Math.max(run.time ?? 0, known.time ?? 0);
      insertByTime(merged, { ...known, ending: run.ending, probed: run.probed, time }, merged.indexOf(known) + 1);
    }
  }
  return merged;
}

/** Finds the recorded run of each command of a transcript. They must be given in order. */
export class RunMatcher {
  readonly #byCall = new Map<string, CommandStep>();
  readonly #unmatched: Set<CommandStep>;

  constructor(runs: readonly CommandStep[]) {
    for (const run of runs) this.#byCall.set(run.callId, run);
    this.#unmatched = new Set(runs);
  }

  match(step: CommandStep): CommandStep | undefined {
    const run = this.#byCall.get(step.callId) ?? this.#nearestOfSameText(step);
    if (run === undefined) return undefined;
    this.#unmatched.delete(run);
    this.#byCall.set(step.callId, run);
    return run;
  }

  #nearestOfSameText(step: CommandStep): CommandStep | undefined {
    if (step.ending.outcome === 'not_run') return undefined;
    const apart = ({ time = 0 }: CommandStep): number => Math.abs(time - (step.time ?? time));
    return [...this.#unmatched]
      .filter((run) => mayBeSameCall(run, step) && apart(run) < MAX_TIME_APART_MS)
      .filter(({ script }) => script === step.script || script === keptScript(step.script))
      .sort((a, b) => apart(a) - apart(b))[0];
  }
}

/** A step from while the command still ran stays as it is, and so does a failure that the host itself saw. */
export function preferRecorded(step: CommandStep, run: CommandStep): CommandStep {
  const { outcome, reason } = step.ending;
  if (reason === 'running') return step;
  const isOverruled = knowsEnd(run) && (outcome === 'success' || outcome === 'unknown' || outcome === 'unfinished');
  return { ...step, ending: isOverruled ? run.ending : step.ending, probed: run.probed };
}

function knowsEnd({ ending }: CommandStep): boolean {
  return ending.outcome !== 'unfinished' && ending.outcome !== 'unknown';
}

/** Codex's transcript names a command that outlives its call after the script that started it. */
function mayBeSameCall({ callId, time = 0, durationMs = 0 }: CommandStep, step: CommandStep): boolean {
  const hadStarted = step.time === undefined || time - durationMs <= step.time + CLOCK_SLACK_MS;
  return hadStarted && (callId.startsWith(OWN_ID) || step.ending.reason === 'running');
}

function insertByTime(steps: Step[], run: CommandStep, earliest = 0): void {
  const later = steps.findIndex(({ time }, index) => index >= earliest && time !== undefined && time > (run.time ?? 0));
  steps.splice(later < 0 ? steps.length : later, 0, run);
}
