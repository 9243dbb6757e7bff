import { commandLabel, describeEnding } from '../evidence.ts';
import type { SessionRecord } from '../record/record.ts';
import { doesWork, hasFinished, isInline, isOpaque, type Run } from '../record/run.ts';
import { openChecks } from './checks.ts';
import { deedsOf } from './deeds.ts';
import { type Fact, latestOf } from './standing.ts';

const MAX_ITEMS = 10;
const MAX_RUNS_SEARCHED = 100;

/** The commands whose last run failed, was cut short or went stale. None of their output is given. */
export function openItems(record: SessionRecord): string[] {
  const checked = new Set(record.checks.map(({ run }) => run));
  const runs = record.runs.slice(-MAX_RUNS_SEARCHED);
  const programs = runs.filter((run) => !checked.has(run));
  return latestOf([...openChecks(record), ...openPrograms(programs), ...openDeeds(runs, record)], MAX_ITEMS);
}

function openPrograms(runs: Run[]): Fact[] {
  const latest = new Map<string, Fact | undefined>();
  for (const run of runs) {
    for (const part of run.parts.filter((candidate) => isOpaque(candidate) && !isInline(candidate))) {
      const label = commandLabel(run, part);
      const hasFailed =
        part.status === 'failed' || (part.status === 'suspect' && part === run.parts.findLast(doesWork));
      const isOpen = hasFailed || (!hasFinished(run) && part.status !== 'passed');
      latest.set(label, isOpen ? toFact(run, label, hasFinished(run) ? 'failed' : describeEnding(run)) : undefined);
    }
  }
  return [...latest.values()].filter((fact) => fact !== undefined);
}

/** Only the last commit, push and deployment matter. */
function openDeeds(runs: Run[], record: SessionRecord): Fact[] {
  const latest = new Map(runs.flatMap((run) => deedsOf(run, record)).map((deed) => [deed.kind, deed]));
  return [...latest.values()].flatMap(({ run, status, label }) => {
    if (status === 'supported' && hasFinished(run)) return [];
    return [toFact(run, label, status === 'contradicted' ? 'did not succeed' : 'was tried: check whether it happened')];
  });
}

function toFact({ at }: Run, label: string, state: string): Fact {
  return { at, topic: label, text: `${label} ${state}` };
}
