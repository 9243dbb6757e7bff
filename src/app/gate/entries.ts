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
