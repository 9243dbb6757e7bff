import type { Feedback } from '../../app/monitor/feedback.ts';
import type { ListedRun } from '../../app/monitor/list.ts';
import type { Intervention } from '../../app/monitor/live-runs.ts';
import type { Mark } from '../../app/monitor/marks.ts';
import type { Screen } from '../screen.ts';
import { formatTime, padColumn, plural, safeLine, shortId } from '../text.ts';
import { LEVEL_NAMES, renderInterventions } from './wording.ts';

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;
const MAX_LISTED_GOAL = 60;

export const NO_LIVE_RUNS = 'No live run of this project is recorded. For those of other folders, add --all-projects.';

export function renderLiveRuns(runs: readonly ListedRun[], screen: Screen): string[] {
  if (runs.length === 0) return screen.wrap(NO_LIVE_RUNS);
  const now = new Date();
  // Other ids may well differ only at their ends.
  const ids = padColumn(runs.map(({ id }) => (UUID.test(id) ? shortId(id) : safeLine(id))));
  const times = padColumn(runs.map(({ time }) => formatTime(time, now)));
  const lengths = padColumn(runs.map(({ steps }) => (steps === null ? 'not ended' : plural(steps, 'step'))));

  return runs.flatMap(({ goal, interventions, marks: [mark] }, row) => [
    ...screen.hang(`${ids[row]}  ${times[row]}  ${lengths[row]}  `, safeLine(goal, MAX_LISTED_GOAL)),
    ...renderInterventions(interventions.map(withOutcome), screen, true),
    ...(mark ? screen.hang('  marked  ', describeMark(mark)) : []),
  ]);
}

export function renderFeedback(feedback: Feedback, screen: Screen): string[] {
  return [
    `Marked ${safeLine(feedback.run)}: ${describeMark(feedback)}`,
    `The next saydid monitor calibrate counts the run as ${feedback.countsAs}.`,
  ].flatMap((line) => screen.wrap(line));
}

function withOutcome(intervention: Intervention): Intervention & { outcome?: string } {
  const { recovery } = intervention;
  return { ...intervention, outcome: recovery && (recovery.worked ? 'worked' : 'did not work') };
}

function describeMark({ verdict, step, pattern, level, note }: Mark): string {
  const excess = level ? 'too strong' : 'false alarm';
  const parts = [
    verdict === 'miss' ? 'miss' : excess,
    step !== undefined && `step ${step}`,
    pattern,
    level && `should have been a ${LEVEL_NAMES[level]}`,
    note && `"${safeLine(note)}"`,
  ];
  return parts.filter(Boolean).join(', ');
}
