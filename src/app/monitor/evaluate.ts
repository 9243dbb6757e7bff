import { PATTERNS, type Pattern } from '../../model/monitor.ts';
import type { Setup } from '../../monitor/setup.ts';
import { withExistingLedger } from '../ledger/open.ts';
import { marksOn } from './experience.ts';
import { type Mark, type Marks, readMarks, saysDegraded } from './marks.ts';
import { assessRun, type ReplayedStep, type ReplayOptions } from './replay.ts';
import { readRuns } from './runs-file.ts';
import {
  type Counts,
  countCase,
  type JudgedRun,
  newCounts,
  type RunScores,
  type Score,
  scoreRuns,
  toScore,
} from './scores.ts';
import { loadSetup } from './setup.ts';
import { type SavedRun, savedRuns } from './source.ts';

/** A label's other names for a pattern. */
const SYNONYMS: Record<string, Pattern> = { redundancy: 'repetition' };

export interface SavedEvaluation extends RunScores {
  source: 'replay';
  runs: number;
  /** Those with an intervention. */
  flagged: number;
  /** Those whose mark stood in for their label. */
  marked: number;
  /** Those with neither, which the scores leave out. */
  unlabelled: number;
  /** Step by step in the runs with `stepModes`, for each pattern that these name. */
  steps: Partial<Record<Pattern, Score>>;
  /** The agent of a saved run never heard the advice. */
  recovery: null;
}

/** How well the monitor tells a file's failed runs from its successful ones. */
export async function evaluateFile(
  path: string,
  { feedback, ...options }: ReplayOptions & { feedback: boolean },
): Promise<SavedEvaluation> {
  const setup = await loadSetup(options);
  const marks = feedback ? await withExistingLedger(readMarks) : undefined;
  return evaluateRuns(savedRuns(path, readRuns), setup, marks ?? new Map());
}

export async function evaluateRuns(
  runs: AsyncIterable<SavedRun> | Iterable<SavedRun>,
  setup: Setup,
  marks: Marks,
): Promise<SavedEvaluation> {
  const totals = { runs: 0, flagged: 0, marked: 0, unlabelled: 0 };
  const judged: JudgedRun[] = [];
  const stepCounts = new Map(PATTERNS.map((pattern) => [pattern, newCounts()]));
  for await (const run of runs) {
    const { steps } = await assessRun(run, setup);
    const alarms = steps.flatMap(({ step, level, patterns }) => (level > 0 ? [{ step, level, patterns }] : []));
    const mark = marksOn(run, marks)?.[0];
    const isDegraded = judge(run, mark);
    totals.runs += 1;
    if (alarms.length > 0) totals.flagged += 1;
    if (mark !== undefined) totals.marked += 1;
    if (isDegraded === undefined) totals.unlabelled += 1;
    else judged.push({ isDegraded, steps: steps.length, alarms });
    if (run.label?.stepModes) countSteps(stepCounts, steps, run.label.stepModes);
  }
  return { source: 'replay', ...totals, ...scoreRuns(judged), steps: scoreSteps(stepCounts), recovery: null };
}

/** Whether a run is degraded. A person's mark counts for more than how the run ended. */
export function judge({ label }: SavedRun, mark: Mark | undefined): boolean | undefined {
  if (mark !== undefined) return saysDegraded(mark);
  return label?.success === undefined ? undefined : !label.success;
}

function countSteps(counts: Map<Pattern, Counts>, steps: ReplayedStep[], stepModes: Record<string, string[]>): void {
  for (const { step, patterns } of steps) {
    const labelled = (stepModes[step] ?? []).map((mode) => SYNONYMS[mode] ?? mode);
    for (const [pattern, own] of counts) countCase(own, labelled.includes(pattern), patterns.includes(pattern));
  }
}

/** Nobody looked for a pattern that no label names, so it has no score. */
function scoreSteps(counts: Map<Pattern, Counts>): SavedEvaluation['steps'] {
  const named = [...counts].filter(([, own]) => own.truePositives + own.falseNegatives > 0);
  return Object.fromEntries(named.map(([pattern, own]) => [pattern, toScore(own)]));
}
