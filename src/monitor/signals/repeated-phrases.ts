import { anomalySignal } from '../anomaly.ts';
import { hashWords, trigramsOf } from '../fingerprint.ts';

const MIN_TRIGRAMS = 3;

/** Thoughts that say the same thing over and over within themselves. */
export const repeatedPhrases = anomalySignal({
  name: 'repeated_phrases',
  measure: repeatedShare,
  minSpread: 0.15,
  risks: [0.3, 0.5, 0.6],
  explanation: 'The reasoning repeats its own phrases far more than it did at the start.',
});

function repeatedShare(thought: string): number | undefined {
  const trigrams = trigramsOf(hashWords(thought));
  return trigrams.length < MIN_TRIGRAMS ? undefined : 1 - new Set(trigrams).size / trigrams.length;
}
