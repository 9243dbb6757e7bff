import type { Assessment, Level } from '../../model/monitor.ts';
import type { Screen } from '../screen.ts';
import { formatCount, safeLine } from '../text.ts';

const MAX_EXPLANATION = 240;
const LISTED_INTERVENTIONS = 5;

export const LEVEL_NAMES: Record<Level, string> = {
  0: 'none',
  1: 'nudge',
  2: 'challenge',
  3: 'roll back',
  4: 'restart',
};

type Shown = Pick<Assessment, 'step' | 'level' | 'patterns' | 'explanation'> & { outcome?: string };

/** Of a long list, only the first few. */
export function renderInterventions(interventions: readonly Shown[], screen: Screen, showsAll: boolean): string[] {
  const shown = showsAll ? interventions : interventions.slice(0, LISTED_INTERVENTIONS);
  const digits = String(shown.at(-1)?.step).length;
  const lines = shown.flatMap(({ step, level, patterns, explanation, outcome }) => {
    const name = screen.paint(level > 2 ? 'red' : 'yellow', LEVEL_NAMES[level].padEnd(LEVEL_NAMES[2].length));
    const reason = `${patterns.join(', ')}: ${safeLine(explanation, MAX_EXPLANATION)}`;
    return screen.hang(`  step ${String(step).padEnd(digits)}  ${name}  `, outcome ? `${reason} (${outcome})` : reason);
  });
  const hidden = interventions.length - shown.length;
  return hidden > 0 ? [...lines, screen.paint('dim', `  and ${formatCount(hidden)} more (--all)`)] : lines;
}

/** With one decimal, and never 0% or 100% unless it is so. A ratio with no cases is a dash. */
export function formatShare(share: number | null): string {
  if (share === null) return '-';
  const percent = share === 0 || share === 1 ? 100 * share : Math.min(Math.max(100 * share, 0.1), 99.9);
  return `${Number(percent.toFixed(1))}%`;
}
