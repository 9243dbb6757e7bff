import type { Firing, Level, Pattern } from '../../model/monitor.ts';
import type { Detection } from '../detect.ts';
import type { Setup } from '../setup.ts';

/** A signal that is worth less only adds to the score, whatever its evidence. */
const TELLING_RISK = { score: 0, specific: 0.3, hard: 0.5 } as const;
const HIGHEST_LEVEL = { score: 1, specific: 2, hard: 4 } as const;
/** From here on, a gentle line would understate the matter. */
const URGENT_RISK = 0.9;

/** The signals that an alarm rests on: those that name something, or failing that, the gravest. */
export function groundsOf({ signals }: Pick<Detection, 'signals'>): Firing[] {
  const named = signals.filter(({ evidence, risk }) => evidence !== 'score' && risk >= TELLING_RISK.specific);
  return named.length > 0 ? named : signals.slice(0, 1);
}

export function patternsOf(signals: readonly Firing[]): Pattern[] {
  return [...new Set(signals.map(({ pattern }) => pattern))];
}

/** For a trouble that the agent has not been told of. A nudge cannot tell it which decision it broke. */
export function firstLevel(grounds: readonly Firing[], risk: number, { profile }: Setup): Level {
  const levelFor = (pattern: Pattern): number =>
    Math.max(profile?.levels?.[pattern]?.first ?? 1, pattern === 'contradiction' || risk >= URGENT_RISK ? 2 : 1);
  return Math.max(...patternsOf(grounds).map(levelFor)) as Level;
}

/** A score may only nudge, and only hard evidence may take messages away. Neither a profile nor a setting lifts that. */
export function highestLevel(grounds: readonly Firing[], { profile, maxLevel }: Setup): Level {
  const ceilings = grounds.map((signal) => Math.min(warranted(signal), profile?.levels?.[signal.pattern]?.max ?? 4));
  return Math.min(Math.max(...ceilings), maxLevel) as Level;
}

function warranted({ evidence, risk }: Firing): Level {
  if (risk >= TELLING_RISK[evidence]) return HIGHEST_LEVEL[evidence];
  return risk >= TELLING_RISK.specific ? HIGHEST_LEVEL.specific : HIGHEST_LEVEL.score;
}
