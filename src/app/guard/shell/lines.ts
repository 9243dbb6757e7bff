/** The one line that an agent gets about a run that is not what it seems. */
import { clip } from '../../../model/clip.ts';
import { formatDuration } from '../../../model/duration.ts';
import { wasCutShort } from '../../../model/outcome.ts';
import { escapeControls } from '../../../model/redact.ts';
import type { Diagnosis } from '../../../model/run.ts';
import type { CommandStep } from '../../../model/step.ts';
import { hiddenFailures } from './hidden.ts';
import type { KeptRun } from './runs.ts';

const MAX_LABEL_LENGTH = 70;
const MAX_NAMED_FAILURES = 3;
const CUT_SHORT: Record<string, string> = { timed_out: 'timed out', interrupted: 'was interrupted' };

/** `pkill -f x` matches the shell that runs it. */
const KILLS = /\b(?:p?kill|killall)\b/;

/** Nothing if the run is as it seems, or the agent has been told. `diagnosis` is for one that is still running. */
export async function tellOnce(run: KeptRun, diagnosis?: Diagnosis): Promise<string | undefined> {
  const { reason } = run.step.ending;
  const line = run.told === reason ? undefined : describe(run.step, diagnosis);
  if (line === undefined) return undefined;
  // Asked last, since it loads the shell's parser.
  const mayBeEndless = run.step.ending.outcome !== 'masked_failure' && !isStuck(diagnosis);
  if (mayBeEndless && (await import('./endless.ts')).isEndless(run.step)) return undefined;
  run.told = reason;
  return `saydid: ${escapeControls(line)}`;
}

/** These waits do not end by themselves. */
export function isStuck(diagnosis: Diagnosis | undefined): boolean {
  return diagnosis?.processes.some(({ wait }) => ['lock', 'terminal', 'fifo_open', 'stopped'].includes(wait)) ?? false;
}

function describe(step: CommandStep, diagnosis: Diagnosis | undefined): string | undefined {
  const { ending, script, durationMs = 0 } = step;
  if (ending.outcome === 'masked_failure') return describeMasked(step);

  const command = label(script);
  const after = durationMs < 1000 ? '' : ` after ${formatDuration(durationMs)}`;
  const wayOut = 'so what it printed is not a result. Check what it really did before you rely on it.';
  if (ending.reason === 'no_result') return `${command} started and was never seen to end, ${wayOut}`;
  if (ending.reason === 'running') {
    const fact = `${command} has not finished${after}, so what it printed is not a result yet.`;
    return [fact, diagnosis?.explanation, 'Wait for its end, or say that it is unfinished.'].filter(Boolean).join(' ');
  }
  if (!wasCutShort(ending) || (ending.reason === 'killed' && KILLS.test(script))) return undefined;
  const exit = ending.exitCode === undefined ? '' : ` (exit ${ending.exitCode})`;
  return `${command} ${CUT_SHORT[ending.reason] ?? 'was killed'}${after}${exit}, ${wayOut}`;
}

function describeMasked(step: CommandStep): string | undefined {
  const failures = hiddenFailures(step);
  if (failures.length === 0) return undefined;
  const clauses = new Set(failures.map(({ command, exitCode }) => `${label(command)} failed (exit ${exitCode})`));
  const facts = [...clauses].slice(0, MAX_NAMED_FAILURES).join(' and ');
  return `${facts}, which the command's own exit status hides. Fix the cause, or report the failure.`;
}

function label(script: string): string {
  return `\`${clip(script.replace(/\s+/g, ' '), MAX_LABEL_LENGTH)}\``;
}
