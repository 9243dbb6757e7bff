import { describeCall } from '../excerpt.ts';
import { riskOfCount } from '../risk.ts';
import type { Signal } from '../signal.ts';
import { indexesOf, isRepeatOf, isWait, provesStandstill, streak } from '../streaks.ts';

const ALARM_AT = 3;
const PROVEN_AT = 4;

/** The same call with the same result, or the same message, again and again. */
export const repeatedCall: Signal = {
  name: 'repeated_call',
  observe({ recent, step }) {
    const row = streak(recent, isRepeatOf);
    const isEmpty = !step.tool && !step.thought;
    if (row.length < 2 || row.some(isWait) || isEmpty) return undefined;
    const ending = row[0]?.isError ? 'failed the same way' : 'gave the same result';
    const fact = step.tool ? `${describeCall(step)} ${ending}` : 'The same message was sent';
    // A call that prints nothing, such as a key press, may have an effect that the record does not show.
    const isSilent = step.tool !== undefined && row[0]?.outputWords === 0;
    const count = isSilent ? row.length - 1 : row.length;
    return {
      pattern: 'repetition',
      risk: riskOfCount(count, ALARM_AT, 0.15),
      evidence: count >= PROVEN_AT && row.every(provesStandstill) ? 'hard' : 'specific',
      steps: indexesOf(row),
      explanation: `${fact} ${row.length} times in a row.`,
    };
  },
};
