import type { Evidence } from '../../model/finding.ts';
import { wasCutShort } from '../../model/outcome.ts';
import { isService } from '../../results/commands/services.ts';
import { commandLabel, describeEnding, runEvidence } from '../evidence.ts';
import { isSubset } from '../judges/check/coverage.ts';
import type { SessionRecord } from '../record/record.ts';
import { doesWork, hasFinished, type Part, type Run } from '../record/run.ts';

/** A command whose work was cut short or has not ended. */
export interface LooseRun {
  run: Run;
  part: Part;
  evidence: Evidence;
}

/** The runs that were killed or are unfinished, and that no later run has replaced. Oldest first. */
export function looseRuns({ runs }: SessionRecord): LooseRun[] {
  return runs.flatMap((run) => {
    const part = loosePart(run);
    if (!part || runs.some((later) => later.startOrder > run.startOrder && replaces(later, run, part))) return [];
    return [{ run, part, evidence: runEvidence(run, describeEnding(run), { part }) }];
  });
}

function loosePart(run: Run): Part | undefined {
  const isDetached = run.ending.outcome === 'success' && !hasFinished(run);
  if (!wasCutShort(run.ending) && run.ending.outcome !== 'unfinished' && !isDetached) return undefined;
  const part = run.parts.findLast((candidate) => doesWork(candidate) && candidate.status !== 'passed');
  return part && !isService(part.argv, run.output) ? part : undefined;
}

/** However the same command ended the next time, that is now the news of it. */
function replaces(later: Run, run: Run, part: Part): boolean {
  const label = commandLabel(run, part);
  return later.parts
    .filter(doesWork)
    .some((other) => commandLabel(later, other) === label || (hasFinished(later) && coversCheck(other, part)));
}

function coversCheck({ check: later }: Part, { check }: Part): boolean {
  return !!later && !!check && !isSubset(later) && check.kinds.every((kind) => later.kinds.includes(kind));
}
