import { type Look, refusalOfFailedLook, type WriteResult } from '../model/destination.ts';
import type { Copy } from '../model/observation.ts';

export const CHANGED_MEANWHILE: WriteResult = {
  outcome: 'refused',
  reason: 'changed_meanwhile',
  explanation: 'The destination changed after its baseline was read. Read it again before you publish over it.',
};

/** Looks once more, just before the write. Undefined if the baseline still stands. */
export async function refuseIfChanged(look: Look, baseline: Copy): Promise<WriteResult | undefined> {
  const { sha256, failure } = (await look()).observation;
  if (failure) return { outcome: 'refused', ...refusalOfFailedLook(failure) };
  return sha256 === baseline.observation.sha256 ? undefined : CHANGED_MEANWHILE;
}

/** For a failure that is known to have left the destination as it was. */
export function writeFailed(explanation: string): WriteResult {
  return { outcome: 'refused', reason: 'write_failed', explanation };
}
