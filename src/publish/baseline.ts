import type { Copy } from '../model/observation.ts';
import type { Refusal } from '../model/publish.ts';
import { refuse } from './results.ts';

export function refuseUnexpectedBaseline(baseline: Copy, expected: string | null | undefined): Refusal | undefined {
  const actual = baseline.observation.sha256;
  if (expected === undefined || expected === actual) return undefined;
  const difference = `The destination holds ${actual ?? 'nothing'}, where ${expected ?? 'nothing'} was expected.`;
  return refuse('unexpected_baseline', `${difference} Read it again, and base the new content on what is there.`);
}
