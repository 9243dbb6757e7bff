import { parseDuration } from '../../model/duration.ts';
import { type Level, PATTERNS, type Pattern } from '../../model/monitor.ts';
import { withExistingLedger } from '../ledger/open.ts';
import { type Intervention, type LiveRun, type LiveScope, liveRuns } from './live-runs.ts';
import { isFalseAlarm, saysDegraded } from './marks.ts';
import { INTERVENTION_LEVELS, type JudgedRun, mean, type Ratio, type RunScores, ratio, scoreRuns } from './scores.ts';

export interface RecoveryScore {
  /** Null for all patterns together. */
  pattern: Pattern | null;
  level: Level;
  interventions: number;
  /** Marked so. They count towards the steps discarded and the advice, but there was nothing to recover from. */
  falseAlarms: number;
  worked: number;
  failed: number;
  /** The run ended, or the user stepped in, before it showed. */
  unsettled: number;
  /** Of those that worked or failed. */
  workedRate: Ratio;
  /** The means for one intervention. */
  cost: { stepsLost: number | null; stepsDiscarded: number | null; adviceCharacters: number | null };
}

export interface LiveEvaluation extends RunScores {
  source: 'live';
  runs: number;
  /** Those with an intervention. */
  flagged: number;
  marked: number;
  /** For each level and pattern that had an intervention. */
  recovery: RecoveryScore[];
}

interface Made extends Pick<Intervention, 'level' | 'patterns' | 'recovery' | 'discardedSteps'> {
  isFalseAlarm: boolean;
  adviceCharacters: number;
}

/** How the monitor did on the runs that it watched. */
export async function evaluateLive(scope: LiveScope): Promise<LiveEvaluation> {
  // A bad duration is an error even where there is no ledger yet.
  if (scope.since !== undefined) parseDuration(scope.since);
  const judged: JudgedRun[] = [];
  const made: Made[] = [];
  let marked = 0;
  await withExistingLedger(async (ledger) => {
    for await (const run of liveRuns(ledger, scope)) {
      judged.push(judgeByFeedback(run));
      made.push(...interventionsOf(run));
      if (run.marks.length > 0) marked += 1;
    }
  });

  const flagged = judged.filter(({ alarms }) => alarms.length > 0).length;
  // With no mark at all, the monitor would only be agreeing with itself.
  const scores = scoreRuns(marked > 0 ? judged : []);
  return { source: 'live', runs: judged.length, flagged, marked, ...scores, recovery: scoreRecoveries(made) };
}

/**
 * People mark only mistakes, so the monitor is taken to be right on the other runs. How a run ended is no guide:
 * one that succeeded may have done so because of the advice.
 */
function judgeByFeedback({ marks: [latest], steps, interventions }: LiveRun): JudgedRun {
  const alarms = interventions.map(({ step, level, patterns }) => ({ step, level, patterns }));
  return { isDegraded: latest ? saysDegraded(latest) : alarms.length > 0, steps, alarms };
}

function interventionsOf({ interventions, marks }: LiveRun): Made[] {
  return interventions.map((intervention) => {
    const { level, patterns, recovery, discardedSteps, advice = '' } = intervention;
    const made = { level, patterns, recovery, discardedSteps, adviceCharacters: advice.length };
    return { ...made, isFalseAlarm: isFalseAlarm(intervention, marks) };
  });
}

function scoreRecoveries(made: readonly Made[]): RecoveryScore[] {
  return [null, ...PATTERNS].flatMap((pattern) =>
    INTERVENTION_LEVELS.flatMap((level) => {
      const own = made.filter((one) => one.level === level && (pattern === null || one.patterns.includes(pattern)));
      return own.length > 0 ? [{ pattern, level, ...tally(own) }] : [];
    }),
  );
}

function tally(made: readonly Made[]): Omit<RecoveryScore, 'pattern' | 'level'> {
  const needed = made.filter((one) => !one.isFalseAlarm);
  const settled = needed.flatMap(({ recovery }) => recovery ?? []);
  const worked = settled.filter((recovery) => recovery.worked).length;
  return {
    interventions: made.length,
    falseAlarms: made.length - needed.length,
    worked,
    failed: settled.length - worked,
    unsettled: needed.length - settled.length,
    workedRate: ratio(worked, settled.length),
    cost: {
      stepsLost: mean(settled.map(({ stepsLost }) => stepsLost)),
      stepsDiscarded: mean(made.map(({ discardedSteps }) => discardedSteps)),
      adviceCharacters: mean(made.map(({ adviceCharacters }) => adviceCharacters)),
    },
  };
}
