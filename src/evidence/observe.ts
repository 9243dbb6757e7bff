import type { Observation } from '../model/observation.ts';
import { ReadFailure, type ReadLimits, withDeadline } from '../model/reading.ts';
import { maskSecrets } from '../model/redact.ts';
import { errorMessage } from '../model/system-error.ts';
import { sha256 } from '../signing/keys.ts';
import type { Bounds, Reading } from './collector.ts';

export const EXCERPT_LENGTH = 1000;
const NOTHING_SEEN = { sha256: null, version: null };

type Subject = Pick<Observation, 'kind' | 'resource'>;

export interface Observed<Seen> {
  observation: Observation;
  /** Undefined if the collector failed. */
  seen?: Seen;
}

/** Binds one read to its resource, digest and time. It never rejects, and returns by the deadline. */
export async function observe<Seen extends Reading>(
  subject: Subject,
  { timeoutMs, maxBytes, graceMs = 0 }: ReadLimits & { graceMs?: number },
  read: (bounds: Bounds) => Promise<Seen>,
): Promise<Observed<Seen>> {
  const observedAt = new Date().toISOString();
  const start = performance.now();
  const timing = (): Pick<Observation, 'observedAt' | 'durationMs'> => {
    return { observedAt, durationMs: Number((performance.now() - start).toFixed(1)) };
  };

  try {
    const seen = await withDeadline(timeoutMs + graceMs, (signal) => read({ timeoutMs, maxBytes, signal }));
    const { content, values, version = null, failure, excerpt = content && startOf(content) } = seen;
    const observation = { ...subject, ...timing(), ...NOTHING_SEEN, values, ...(excerpt && { excerpt }) };
    if (failure) return { observation: { ...observation, failure } };
    return { observation: { ...observation, sha256: content ? sha256(content) : null, version }, seen };
  } catch (error) {
    return { observation: { ...failedObservation(subject, error), ...timing() } };
  }
}

export function failedObservation(subject: Subject, error: unknown): Observation {
  const reason = error instanceof ReadFailure ? error.reason : 'unreadable';
  const failure = { reason, explanation: maskSecrets(errorMessage(error)) };
  return { ...subject, observedAt: new Date().toISOString(), durationMs: 0, ...NOTHING_SEEN, values: {}, failure };
}

/** More is masked than is kept, since half a secret is not recognised. Binary content has no excerpt. */
function startOf(content: Buffer): string | undefined {
  const start = content.subarray(0, 2 * EXCERPT_LENGTH);
  return start.includes(0) ? undefined : maskSecrets(start.toString()).slice(0, EXCERPT_LENGTH);
}
