import type { LedgerEntry, NewEntry } from '../../ledger/types.ts';
import type { Caller } from '../../model/hook.ts';
import { type Ending, wasCutShort } from '../../model/outcome.ts';
import type { Host } from '../../model/session.ts';
import type { CommandStep } from '../../model/step.ts';

/**
 * A command that a host ran, as a hook saw it. A later entry of the same subject knows more. It is a type of its own
 * because such a run has no supervisor that could have died, and no digest of the tree for the gate to rely on.
 */
export const RUN_OBSERVED = 'run.observed';

export type ObservedFacts = Pick<Ending, 'outcome' | 'reason'> & {
  host: Host;
  session: string;
  /** `probes` if they saw a status, which no transcript can hold. */
  source: 'host' | 'probes';
  startedAt: string;
  durationMs?: number;
  exitCode: number | null;
  partial: boolean;
};

export function toObservedEntry(id: string, step: CommandStep, { host, sessionId }: Caller): NewEntry {
  const { ending, time = Date.now(), durationMs } = step;
  const facts: ObservedFacts = {
    host,
    session: sessionId,
    source: step.probed ? 'probes' : 'host',
    outcome: ending.outcome,
    reason: ending.reason,
    startedAt: new Date(time - (durationMs ?? 0)).toISOString(),
    durationMs,
    exitCode: ending.exitCode ?? null,
    partial: wasCutShort(ending) || ending.outcome === 'unfinished',
  };
  return { type: RUN_OBSERVED, subject: id, facts, payload: { ...step } };
}

/** The step is absent once the payload has been erased. */
export function readObservedEntry({ facts, payload }: LedgerEntry): { facts: ObservedFacts; step?: CommandStep } {
  return { facts: facts as ObservedFacts, step: payload as CommandStep | undefined };
}
