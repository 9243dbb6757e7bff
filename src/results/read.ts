import { concludeRun } from './conclude.ts';
import { givesVerdict } from './marks.ts';
import { findRuns, type Run } from './runs.ts';
import { generic } from './tools/generic.ts';
import type { ToolResult } from './types.ts';

/** Reads the verdict of each run of a known tool in a command's output, in order. */
export function readResults(output: string): ToolResult[] {
  return withoutLoggedSummaries(findRuns(output))
    .flatMap((run) => concludeRun(run) ?? [])
    .sort((first, second) => first.offset - second.offset);
}

/** Code under test can print summaries of its own. One that comes while a real test runner is at work is only a log. */
function withoutLoggedSummaries(runs: Run[]): Run[] {
  const testRuns = runs.filter(({ reader }) => reader.kind === 'tests' && reader !== generic);
  const endsWithoutStart = testRuns.filter((run) => !showsStart(run)).map(endOf);
  // A run whose start is not in sight may have begun anywhere.
  let busyUntil = endsWithoutStart.reduce((latest, end) => Math.max(latest, end), -1);
  return runs.filter((run) => {
    if (run.reader === generic) return endOf(run) > busyUntil;
    if (run.reader.kind === 'tests') busyUntil = Math.max(busyUntil, endOf(run));
    return true;
  });
}

function showsStart({ marks }: Run): boolean {
  return marks[0]?.rule.role === 'start';
}

/** A run that began and gave no verdict was at work until the output ended. */
function endOf(run: Run): number {
  return run.marks.findLast(givesVerdict)?.line.offset ?? (showsStart(run) ? Number.POSITIVE_INFINITY : -1);
}
