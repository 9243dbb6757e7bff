import { riskOfCount } from '../risk.ts';
import type { Signal } from '../signal.ts';
import { indexesOf, isRepeatOf, isWait, provesStandstill, sinceUser } from '../streaks.ts';
import type { Trace } from '../trace.ts';

/** Three rounds of the longest fit into the recent steps. */
const MAX_PERIOD = 8;
/** Doing a thing twice to be sure is ordinary work. */
const ALARM_ROUNDS = 3;

/** A round of calls that comes again with the same results. A round in which any result changes makes progress. */
export const cycle: Signal<{ quietUntil: number }> = {
  name: 'cycle',
  remember: () => ({ quietUntil: 0 }),
  observe({ recent, index }, memory) {
    if (index < memory.quietUntil) return undefined;
    const turn = sinceUser(recent);
    for (let period = 2; period <= MAX_PERIOD; period++) {
      const row = periodicEnd(turn, period);
      const rounds = row.length / period;
      if (rounds < ALARM_ROUNDS || row.some(isWait) || isOneCall(row)) continue;
      // Only another whole round shows that the agent has not left the cycle.
      memory.quietUntil = index + period;
      return {
        pattern: 'repetition',
        risk: riskOfCount(rounds, ALARM_ROUNDS, 0.2),
        evidence: row.some(provesStandstill) ? 'hard' : 'specific',
        steps: indexesOf(row),
        explanation: `The same ${period} steps came round ${Math.floor(rounds)} times with the same results.`,
      };
    }
    return undefined;
  },
};

function periodicEnd(turn: readonly Trace[], period: number): readonly Trace[] {
  const lastBreak = turn.findLastIndex((trace, at) => {
    const next = turn[at + period];
    return next !== undefined && !isRepeatOf(trace, next);
  });
  return turn.slice(lastBreak + 1);
}

function isOneCall(row: readonly Trace[]): boolean {
  return row.every(({ call }) => call === row[0]?.call);
}
