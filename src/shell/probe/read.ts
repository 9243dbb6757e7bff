import type { MaskedFailure } from '../../model/run.ts';
import type { ProbedStatus } from '../../model/step.ts';
import { isIdiom } from './idioms.ts';
import type { Probe, ProbedScript, Stage } from './types.ts';

/** One way in which a probed command, subshell or pipeline ended. */
interface Ending {
  probe: Probe;
  overall: number;
  statuses: number[];
}

const KILLED_BY_SIGPIPE = 141;
/** What programs that survive SIGPIPE give for a closed pipe: Node and Python, grep, sed, curl, Rust, Python again. */
const CLOSED_PIPE_CODES = [1, 2, 4, 23, 101, 120];

/** The failures that a script hid, in the order in which they first happened. Call it only if the shell exited 0. */
export function maskedFailures(probed: ProbedScript, log: string): MaskedFailure[] {
  const endings = readEndings(probed, log);
  const recovered = new Set(endings.filter(isSuccessfulRetry).map((ending) => ending.probe));
  const failures = endings.filter(({ probe }) => !recovered.has(probe)).flatMap((ending) => failuresOf(ending, log));
  return [...new Map(failures.map((failure) => [`${failure.exitCode} ${failure.command}`, failure])).values()];
}

/** How the watched commands ended, in order, for probes that log successes. What is in doubt is left out. */
export function probedStatuses(probed: ProbedScript, log: string): ProbedStatus[] {
  const endings = readEndings(probed, log);
  const recovered = new Set(endings.filter(isSuccessfulRetry).map((ending) => ending.probe));
  return endings.flatMap(({ probe, statuses }) =>
    probe.stages.flatMap((stage, index) => {
      const exitCode = statuses[index] ?? 0;
      const argv = stage.isSimple ? stage.origins[0]?.argv : undefined;
      const isKnown = exitCode === 0 ? argv !== undefined : !recovered.has(probe) && isFailure(stage, exitCode, log);
      return isKnown ? [{ command: stage.command, argv, exitCode }] : [];
    }),
  );
}

/** Skips whatever is not a whole record of a known probe. */
function readEndings({ probes }: ProbedScript, log: string): Ending[] {
  return [...log.matchAll(/<(\d+(?: \d+)+)>/g)].flatMap(([, record = '']) => {
    const [id = -1, overall = 0, ...statuses] = record.split(' ').map(Number);
    const probe = probes[id];
    return probe?.stages.length === statuses.length ? [{ probe, overall, statuses }] : [];
  });
}

function isSuccessfulRetry({ probe, statuses }: Ending): boolean {
  return probe.isRetried && statuses.every((status) => status === 0);
}

function failuresOf({ probe, overall, statuses }: Ending, log: string): MaskedFailure[] {
  if (probe.isSeen && overall !== 0) return [];
  return probe.stages.flatMap((stage, index) => {
    const exitCode = statuses[index] ?? 0;
    return isFailure(stage, exitCode, log) ? [{ command: stage.command, exitCode }] : [];
  });
}

/** A status that any of its possible origins explains gets the benefit of the doubt. */
function isFailure(stage: Stage, code: number, log: string): boolean {
  if (code === 0 || stage.origins.length === 0 || wasCutShort(stage, code, log)) return false;
  return !stage.origins.some((origin) => isIdiom(origin, code, stage));
}

function wasCutShort({ earlyReaders }: Stage, code: number, log: string): boolean {
  if (code === KILLED_BY_SIGPIPE) return true;
  const mayHaveClosed = earlyReaders.some((reader) => reader === 'unwatched' || log.includes(`<cut ${reader}>`));
  return mayHaveClosed && CLOSED_PIPE_CODES.includes(code);
}
