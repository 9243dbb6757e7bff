import type { Comparison } from '../model/observation.ts';

/** A comparison that passes if the two descriptions are the same. */
export function compareWords(name: string, expected: string, actual: string): Comparison {
  return { name, expected, actual, status: actual === expected ? 'passed' : 'failed' };
}
