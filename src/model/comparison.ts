import { createHash } from 'node:crypto';
import type { Comparison } from './observation.ts';

const KEY_LENGTH = 16;

/** Names an expectation in the permanent record, which must not hold its text. */
export function comparisonKey({ name, expected }: Comparison): string {
  return createHash('sha256').update(`${name}\0${expected}`).digest('hex').slice(0, KEY_LENGTH);
}

export function hasPassed({ status }: Comparison): boolean {
  return status === 'passed';
}

/** A sentence on a comparison that did not pass. */
export function describeFault({ name, expected, actual, status }: Comparison): string {
  const sentence =
    status === 'unknown' ? `${name} could not be checked: ${actual}` : `${name}: expected ${expected}, found ${actual}`;
  return sentence.endsWith('.') ? sentence : `${sentence}.`;
}
