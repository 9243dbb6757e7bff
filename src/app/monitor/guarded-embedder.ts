import type { Embedder } from '../../model/monitor.ts';
import { errorMessage } from '../../model/system-error.ts';
import { inBrief } from '../../monitor/meaning/brief.ts';

const FIRST_PAUSE_MS = 5000;
const LONGEST_PAUSE_MS = 5 * 60_000;

/** Checks a foreign embedder's answers. One that fails is reported once, and left alone for longer after each failure. */
export function guardEmbedder(embedder: Embedder, name: string, warn: (message: string) => void): Embedder {
  let pauseMs = 0;
  let pausedUntil = 0;
  let dimensions: number | undefined;

  function noteFailure(error: unknown): void {
    // Requests that were under way together fail together.
    if (Date.now() < pausedUntil) return;
    const isNew = pauseMs === 0;
    pauseMs = isNew ? FIRST_PAUSE_MS : Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
    pausedUntil = Date.now() + pauseMs;
    const cause = inBrief(errorMessage(error), 200).replace(/\.$/, '');
    if (isNew) warn(`${name} failed: ${cause}. Until it works again, the monitor cannot see drift.`);
  }

  return async (texts) => {
    if (Date.now() < pausedUntil) throw new Error(`${name} is being left alone after a failure.`);
    try {
      const vectors = await embedder(texts);
      dimensions = checkVectors(vectors, texts.length, dimensions);
      pauseMs = 0;
      return vectors;
    } catch (error) {
      noteFailure(error);
      throw error;
    }
  };
}

/** Gives their length. */
function checkVectors(vectors: ArrayLike<number>[], count: number, earlierLength: number | undefined): number {
  if (!Array.isArray(vectors) || vectors.length !== count) throw new Error('It did not give one vector for each text.');
  const length = earlierLength ?? vectors[0]?.length;
  if (!length || vectors.some((vector) => vector?.length !== length))
    throw new Error('Its vectors are not all of one length.');
  if (!vectors.every((vector) => Array.from(vector).every(Number.isFinite)))
    throw new Error('A vector holds what is no number.');
  return length;
}
