import type { GateResult } from '../model/gate.ts';
import { describe, isFault } from './conclude.ts';

/** What an agent is told of a decision that did not allow its work. */
export function feedbackOn({ explanation, checks }: GateResult): string {
  const others = checks
    .filter(isFault)
    .map(describe)
    .filter((sentence) => !explanation.startsWith(sentence));
  return [`saydid: the work is not accepted yet. ${explanation}`, ...others.map((other) => `Also: ${other}`)].join(
    '\n',
  );
}
