import type { RunReport } from '../../model/run.ts';
import type { Supervisor } from './supervisor.ts';

export const RUN_STARTED = 'run.started';
export const RUN_ENDED = 'run.ended';

/** `environment` is a digest of the variables that the run is given. It is absent if the run has other input too. */
export type RunStart = Pick<RunReport, 'id' | 'command' | 'cwd' | 'startedAt'> & { environment?: string };

/** `tree` is the digest of the working tree at that moment, or null where there is none. */
export type CheckFacts = { kinds: string[]; tree: string | null };

/** Facts outlive erasure, so they hold no command, path or output. */
export type StartFacts = { startedAt: string; supervisor: Supervisor; check?: CheckFacts };

export type StartPayload = Pick<RunStart, 'command' | 'cwd' | 'environment'> & { checkFolder?: string };

/** The payload that goes with these is the whole report. */
export type EndFacts = Pick<
  RunReport,
  'outcome' | 'reason' | 'startedAt' | 'endedAt' | 'durationMs' | 'exitCode' | 'signal' | 'partial'
> & { check?: CheckFacts };
