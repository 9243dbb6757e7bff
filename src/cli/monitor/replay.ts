import type { ReplayedRun } from '../../app/monitor/replay.ts';
import type { Level } from '../../model/monitor.ts';
import type { Screen } from '../screen.ts';
import { formatCount, plural, safeLine } from '../text.ts';
import { renderTimeline } from './sparkline.ts';
import { LEVEL_NAMES, renderInterventions } from './wording.ts';

/** Up to this many runs, the quiet ones are shown too, and every intervention. */
const FEW_RUNS = 3;

/** Sets a replay for the terminal run by run, so that a long one shows its results as they come. */
export class ReplayReport {
  readonly #screen: Screen;
  readonly #showsAll: boolean;
  readonly #totals = { runs: 0, steps: 0, flagged: 0 };
  readonly #levels = new Map<Level, number>();
  /** Kept back until it is known whether there are more than a few. */
  readonly #first: ReplayedRun[] = [];

  constructor(screen: Screen, showsAll: boolean) {
    this.#screen = screen;
    this.#showsAll = showsAll;
  }

  add(run: ReplayedRun): string[] {
    this.#count(run);
    this.#first.push(run);
    return this.#totals.runs <= FEW_RUNS ? [] : this.#release(this.#showsAll);
  }

  end(): string[] {
    const { runs, steps, flagged } = this.#totals;
    if (runs === 0) return ['There are no runs to replay.'];
    const levels = [...this.#levels].sort(([a], [b]) => a - b);
    const counts = levels.map(([level, count]) => `${LEVEL_NAMES[level]} ${formatCount(count)}`).join(', ');
    const found = flagged === 0 ? 'no intervention' : `interventions in ${formatCount(flagged)} (${counts})`;
    const quiet = this.#showsAll || runs <= FEW_RUNS ? 0 : runs - flagged;
    const summary = [
      `${plural(runs, 'run')}, ${plural(steps, 'step')}: ${found}.`,
      ...(quiet > 0 ? [`${plural(quiet, 'quiet run')} not shown (--all).`] : []),
      ...(flagged > 0 ? ['The agent never heard this advice, so a rising level does not mean that it failed.'] : []),
    ];
    return [...this.#release(true), ...summary.flatMap((line) => this.#screen.wrap(line))];
  }

  #count({ steps }: ReplayedRun): void {
    const interventions = steps.filter(({ level }) => level > 0);
    this.#totals.runs += 1;
    this.#totals.steps += steps.length;
    if (interventions.length > 0) this.#totals.flagged += 1;
    for (const { level } of interventions) this.#levels.set(level, (this.#levels.get(level) ?? 0) + 1);
  }

  #release(showsAll: boolean): string[] {
    return this.#first.splice(0).flatMap((run) => renderRun(run, this.#screen, showsAll));
  }
}

function renderRun({ id, steps }: ReplayedRun, screen: Screen, showsAll: boolean): string[] {
  const interventions = steps.filter(({ level }) => level > 0);
  if (interventions.length === 0 && !showsAll) return [];
  const peak = steps.reduce((highest, { risk }) => Math.max(highest, risk), 0);
  return [
    ...screen.wrap(
      `${screen.paint('bold', safeLine(id))}  ${plural(steps.length, 'step')}, peak risk ${peak.toFixed(2)}`,
    ),
    ...renderTimeline(steps, screen),
    ...renderInterventions(interventions, screen, showsAll),
    '',
  ];
}
