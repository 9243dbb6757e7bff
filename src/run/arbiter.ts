/** The one place where a run gets its outcome. It is a pure function of the facts, and never sees the output. */
import { endingOfExit, wasCutShort } from '../model/outcome.ts';
import type { ArtifactCheck, Diagnosis, LimitReport, MaskedFailure, RunOutcome, RunReport } from '../model/run.ts';
import type { Intervention } from './detect.ts';
import type { StartFault } from './launch.ts';
import type { Exit } from './start.ts';
import type { Kill } from './terminate.ts';

export interface Facts {
  startFault?: StartFault;
  /** Fixed before any signal is sent, so that nothing the command does in answer can change it. */
  intervention?: Intervention;
  diagnosis?: Diagnosis;
  exit?: Exit;
  kill?: Kill;
  masked?: MaskedFailure[];
  artifacts?: ArtifactCheck[];
  limits?: LimitReport[];
}

export type Verdict = Pick<RunReport, 'outcome' | 'reason' | 'explanation' | 'partial'>;

const OUTCOMES: Record<Intervention['reason'], RunOutcome> = {
  deadline: 'timeout',
  queue_timeout: 'timeout',
  no_activity: 'stalled',
  heartbeat_lost: 'stalled',
  aborted: 'cancelled',
};

/** The gravest fact decides. Success is what remains when there is none. */
export function arbitrate(facts: Facts): Verdict {
  const { startFault, intervention, diagnosis, exit, kill } = facts;
  const survivors = kill?.after.map(({ pid }) => pid) ?? [];
  if (survivors.length > 0) {
    const explanation = `${intervention?.explanation ?? ''} Pid ${survivors.join(', ')} outlived SIGKILL, and may still be at work.`;
    return { outcome: 'unknown', reason: 'would_not_die', explanation: explanation.trimStart(), partial: true };
  }
  if (intervention) {
    const explanation = diagnosis ? `${intervention.explanation} ${diagnosis.explanation}` : intervention.explanation;
    return { outcome: OUTCOMES[intervention.reason], reason: intervention.reason, explanation, partial: true };
  }
  if (startFault) return { outcome: 'failure', ...startFault, partial: false };
  if (!exit)
    return { outcome: 'unknown', reason: 'supervisor_died', explanation: 'Its end was not seen.', partial: true };
  return judgeExit(exit, facts);
}

function judgeExit({ exitCode, signal }: Exit, { limits = [], masked = [], artifacts = [] }: Facts): Verdict {
  const ending = signal === null ? `exited with code ${exitCode}` : `was killed by ${signal}`;
  const limit = limits.find(({ exceeded }) => exceeded);
  if (limit)
    return {
      outcome: 'failure',
      reason: 'limit_exceeded',
      explanation: `It hit its ${limit.name} limit, and ${ending}.`,
      partial: true,
    };
  if (signal !== null) return { outcome: 'failure', reason: 'signalled', explanation: `It ${ending}.`, partial: true };
  if (exitCode !== 0) return { outcome: 'failure', reason: 'exited', explanation: `It ${ending}.`, partial: false };

  const [hidden] = masked;
  if (hidden) {
    const explanation = `\`${hidden.command}\` exited with code ${hidden.exitCode}, and the shell hid that behind its own 0.`;
    return { outcome: 'masked_failure', reason: 'exit_masked', explanation, partial: masked.some(wasKilled) };
  }
  const bad = artifacts.find(({ state }) => state !== 'ok');
  if (bad)
    return {
      outcome: 'failure',
      reason: 'bad_artifact',
      explanation: `It ${ending}, but ${bad.explanation}`,
      partial: false,
    };
  return { outcome: 'success', reason: 'exited', explanation: `It ${ending}.`, partial: false };
}

function wasKilled({ exitCode }: MaskedFailure): boolean {
  return wasCutShort(endingOfExit(exitCode));
}
