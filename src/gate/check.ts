import { comparisonKey, hasPassed } from '../model/comparison.ts';
import type { CheckResult } from '../model/gate.ts';
import type { Comparison } from '../model/observation.ts';
import type { FaultReason } from './reasons.ts';

export type Expectation = Omit<Comparison, 'status'>;

/** Passed if it holds, and otherwise failed for this reason. */
export function check(expectation: Expectation, holds: boolean, reason: FaultReason): CheckResult {
  return holds ? { ...expectation, status: 'passed' } : failed(expectation, reason);
}

export function failed(expectation: Expectation, reason: FaultReason): CheckResult {
  return { ...expectation, status: 'failed', reason };
}

export function unknown(expectation: Expectation): CheckResult {
  return { ...expectation, status: 'unknown', reason: 'collector_failed' };
}

/** `heldBefore` has the keys of the comparisons that passed before the work. */
export function fromComparison(comparison: Comparison, heldBefore: readonly string[]): CheckResult {
  if (comparison.status === 'failed') return failed(comparison, 'check_failed');
  if (!hasPassed(comparison)) return unknown(comparison);
  return heldBefore.includes(comparisonKey(comparison)) ? { ...comparison, alreadyTrue: true } : comparison;
}
