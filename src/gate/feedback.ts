import { describeFault } from '../model/comparison.ts';
import type { GateResult } from '../model/gate.ts';
import { isFault } from './conclude.ts';

/** What an agent is told of a decision that did not allow its work. */
export function feedbackOn({ explanation, checks }: GateResult): string {
  const others = checks
    .filter(isFault)
    .map(describeFault)
    .filter((sentence) => !explanation.startsWith(sentence));
  return [`saydid: the work is not accepted yet. ${explanation}`, ...others.map((other) => `Also: ${other}`)].join(
    '\n',
  );
}
