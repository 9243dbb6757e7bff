import type { SavedEvaluation } from '../../app/monitor/evaluate.ts';
import type { LiveEvaluation, RecoveryScore } from '../../app/monitor/evaluate-live.ts';
import type { RunScore, RunScores, Score } from '../../app/monitor/scores.ts';
import type { Screen } from '../screen.ts';
import { formatCount, plural, toTable } from '../text.ts';
import { NO_LIVE_RUNS } from './live.ts';
import { formatShare, LEVEL_NAMES } from './wording.ts';

const SCORE_HEADINGS = ['flagged', 'precision', 'recall', 'F1', 'false alarms'];
const RECOVERY_HEADINGS = ['recovery', 'level', 'made', 'worked', 'steps lost', 'discarded', 'advice'];

export function renderSavedEvaluation(evaluation: SavedEvaluation, screen: Screen): string[] {
  const { runs, flagged, unlabelled, steps } = evaluation;
  const stepRows = Object.entries(steps).map(([pattern, score]) => [pattern, ...cellsOf(score)]);
  const unscored = `${formatCount(flagged)} had an intervention. Scores need "label": {"success": ...} on runs, or feedback.`;
  return [
    ...screen.wrap(describeRuns(evaluation)),
    ...(unlabelled === runs ? screen.wrap(unscored) : renderScores(evaluation, screen)),
    ...(stepRows.length > 0 ? section([['steps', ...SCORE_HEADINGS], ...stepRows], screen) : []),
    '',
    ...screen.wrap('A replay cannot show whether advice works. For that, evaluate the live runs: give no file.'),
  ];
}

export function renderLiveEvaluation(evaluation: LiveEvaluation, screen: Screen): string[] {
  const { runs, flagged, marked, recovery } = evaluation;
  if (runs === 0) return screen.wrap(NO_LIVE_RUNS);
  const caveat =
    marked > 0
      ? 'The monitor is taken to be right on every run that nobody marked, so these scores flatter it.'
      : 'Precision and recall need marks: saydid monitor feedback --help';
  const costs = 'Costs are the means for one intervention; advice is in characters.';
  return [
    ...screen.wrap(
      `${plural(runs, 'live run')}: ${formatCount(flagged)} with an intervention, ${formatCount(marked)} marked.`,
    ),
    ...screen.wrap(caveat),
    ...(marked > 0 ? renderScores(evaluation, screen) : []),
    ...(recovery.length > 0
      ? [...section([RECOVERY_HEADINGS, ...recovery.map(recoveryRow)], screen), '', ...screen.wrap(costs)]
      : []),
  ];
}

export function describeRuns({ runs, marked, unlabelled, overall }: SavedEvaluation): string {
  const counts = [
    `${formatCount(overall.truePositives + overall.falseNegatives)} degraded or failed`,
    `${formatCount(overall.falsePositives + overall.trueNegatives)} healthy`,
    ...(unlabelled > 0 ? [`${formatCount(unlabelled)} with no label`] : []),
  ];
  return `${plural(runs, 'run')}: ${counts.join(', ')}${marked > 0 ? ` (${formatCount(marked)} by feedback)` : ''}.`;
}

/** Patterns and levels that never occurred are left out. */
function renderScores({ overall, patterns, levels }: RunScores, screen: Screen): string[] {
  const byLevel = Object.entries(levels).map(
    ([level, score]) => [`level ${level}${level < '4' ? '+' : ''}`, score] as const,
  );
  const parts = [...Object.entries(patterns), ...byLevel.slice(1)].filter(([, score]) => flaggedBy(score) > 0);
  const rows = [['all', overall] as const, ...parts].map(([name, score]) => runRow(name, score));
  return section([['runs', ...SCORE_HEADINGS, 'steps left'], ...rows], screen);
}

function runRow(name: string, score: RunScore): string[] {
  return [name, ...cellsOf(score), formatShare(score.stepsLeft)];
}

function cellsOf(score: Score): string[] {
  const { precision, recall, f1, falseAlarms } = score;
  return [formatCount(flaggedBy(score)), ...[precision, recall, f1, falseAlarms].map(formatShare)];
}

function flaggedBy({ truePositives, falsePositives }: Score): number {
  return truePositives + falsePositives;
}

function recoveryRow({ pattern, level, interventions, worked, failed, workedRate, cost }: RecoveryScore): string[] {
  const rate = workedRate === null ? '-' : `${worked} of ${worked + failed} (${formatShare(workedRate)})`;
  const costs = [cost.stepsLost?.toFixed(1), cost.stepsDiscarded?.toFixed(1), cost.adviceCharacters?.toFixed(0)];
  return [pattern ?? 'all', LEVEL_NAMES[level], formatCount(interventions), rate, ...costs.map((cell) => cell ?? '-')];
}

function section(rows: string[][], screen: Screen): string[] {
  const [headings = '', ...body] = toTable(rows);
  return ['', screen.paint('dim', headings), ...body];
}
