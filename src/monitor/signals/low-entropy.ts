import { groupBy } from '../../model/group.ts';
import { anomalySignal } from '../anomaly.ts';
import { hashWords } from '../fingerprint.ts';

const MIN_WORDS = 5;
/** Entropy grows with length, so long thoughts are measured by their last words, where a breakdown shows. */
const MEASURED_WORDS = 60;

/** Thoughts that collapse into a few words. */
export const lowEntropy = anomalySignal({
  name: 'low_entropy',
  measure: monotony,
  minSpread: 0.08,
  risks: [0.3, 0.5, 0.6],
  explanation: 'The reasoning uses far fewer different words than it did at the start.',
});

/** 0 if all words differ and 1 if all are the same: one less the Shannon entropy, as a share of its maximum. */
function monotony(thought: string): number | undefined {
  const words = hashWords(thought).slice(-MEASURED_WORDS);
  if (words.length < MIN_WORDS) return undefined;
  const shares = [...groupBy(words, (word) => word).values()].map(({ length }) => length / words.length);
  const entropy = shares.reduce((total, share) => total - share * Math.log(share), 0);
  return 1 - entropy / Math.log(words.length);
}
