import type { Ledger } from '../../ledger/types.ts';
import { SaydidError } from '../../model/errors.ts';
import { withExistingLedger } from '../ledger/open.ts';
import { currentEntries, liveRunId, liveSubject } from './entries.ts';
import { type LiveRun, readLiveRun } from './live-runs.ts';
import { assessRun, type ReplayedStep, type ReplayOptions } from './replay.ts';
import { readUnlabelledRuns } from './runs-file.ts';
import { loadSetup } from './setup.ts';
import { savedRuns, savedSubject } from './source.ts';
import { extendTimeline, newTimeline } from './timeline.ts';

/** A shorter start could be the whole id of a file's run, such as "1", and must not mark some other run. */
const MIN_ID_START = 6;

/** The run that a mark is for. */
export interface Target {
  id: string;
  subject: string;
  /** How many are known. */
  steps: number;
  alarms: ReplayedStep[];
  /** To be kept with the mark. */
  measures?: number[][];
}

export async function findLiveTarget(id: string): Promise<Target> {
  const runs = (await withExistingLedger((ledger) => findLiveRuns(ledger, id))) ?? [];
  const advice = 'See the live runs with: saydid monitor list. For a run of a file or a transcript, add --in <path>.';
  const run = theOne(runs, id, 'The ledger', advice);
  const steps = run.steps ?? (run.interventions.at(-1)?.step ?? 0) + 1;
  return { id: run.id, subject: liveSubject(run.id), steps, alarms: run.interventions };
}

export async function findSavedTarget(id: string, path: string, options: ReplayOptions): Promise<Target> {
  const setup = await loadSetup(options);
  const found = new Map<string, Target>();
  for await (const run of savedRuns(path, readUnlabelledRuns)) {
    if (!isMeant(run.id, id)) continue;
    const { steps, measures } = await assessRun(run, setup);
    const timeline = newTimeline();
    for (const { step, risk } of steps) extendTimeline(timeline, { step, risk, measures: measures[step] ?? [] });
    const subject = savedSubject(run);
    const kept = run.isTranscript && timeline.points.map((point) => point.measures);
    const alarms = steps.filter(({ level }) => level > 0);
    found.set(subject, { id: run.id, subject, steps: steps.length, alarms, measures: kept });
  }
  return theOne([...found.values()], id, path, 'See its runs with: saydid monitor replay <path> --all');
}

async function findLiveRuns(ledger: Ledger, id: string): Promise<LiveRun[]> {
  const subjects = new Set<string>();
  for await (const { subject } of currentEntries(ledger, { subjectPrefix: liveSubject(id) })) {
    if (isMeant(liveRunId(subject), id)) subjects.add(subject);
  }
  const runs = await Promise.all([...subjects].map((subject) => readLiveRun(ledger, subject)));
  return runs.filter((run) => run !== undefined);
}

function isMeant(id: string, typed: string): boolean {
  return id === typed || (typed.length >= MIN_ID_START && id.startsWith(typed));
}

function theOne<Run extends { id: string }>(runs: Run[], id: string, holder: string, advice: string): Run {
  const exact = runs.filter((run) => run.id === id);
  const [run, other] = exact.length > 0 ? exact : runs;
  if (run === undefined) throw new SaydidError('not_found', `${holder} has no run "${id}". ${advice}`);
  if (other === undefined) return run;
  const problem =
    run.id === other.id
      ? `${holder} has different runs with the id "${run.id}". Give each an id of its own.`
      : `"${id}" is the start of both ${run.id} and ${other.id}. Give more of the id.`;
  throw new SaydidError('bad_usage', problem);
}
