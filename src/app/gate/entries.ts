import type { GateResult } from '../../model/gate.ts';

export const GATE_DECIDED = 'gate.decided';
export const GATE_BASELINE = 'gate.baseline';

/** The payload that goes with these is the whole result. */
export type DecisionFacts = Pick<
  GateResult,
  'id' | 'decision' | 'reason' | 'target' | 'publishId' | 'retries' | 'reviewId' | 'collectionMs'
> & {
  /** The digest of the config that judged. */
  policy: string;
};

/** `held` has the keys of the comparisons that passed. */
export type BaselineFacts = { held: string[] };

export function decisionSubject(scope: string): string {
  return `gate:${scope}`;
}

export function baselineSubject(scope: string): string {
  return `baseline:${scope}`;
}
