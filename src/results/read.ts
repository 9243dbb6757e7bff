import { concludeRun } from './conclude.ts';
import { findRuns, givesVerdict, type Run } from './runs.ts';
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
  const spans = runs
    .filter(({ reader }) => reader.kind === 'tests' && reader !== generic)
    .map(spanOf)
    .sort((first, second) => second.start - first.start);
  let coveredUntil = -1;
  return runs.filter(({ reader, marks }) => {
    if (reader !== generic) return true;
    const offset = marks[0]?.line.offset ?? 0;
    for (let span = spans.at(-1); span !== undefined && span.start <= offset; span = spans.at(-1)) {
      coveredUntil = Math.max(coveredUntil, span.end);
      spans.pop();
    }
    return offset > coveredUntil;
  });
}

/** A run whose first or last line was cut off may reach as far as the output does. */
function spanOf({ marks }: Run): { start: number; end: number } {
  const [first] = marks;
  return {
    start: first?.rule.role === 'start' ? first.line.offset : 0,
    end: marks.findLast(givesVerdict)?.line.offset ?? (first?.rule.role === 'start' ? Number.POSITIVE_INFINITY : 0),
  };
}
