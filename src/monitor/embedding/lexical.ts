import { keywordsOf } from '../meaning/words.ts';
import { hashText } from './hash.ts';

const DIMENSIONS = 1024;

/** The default embedder. Texts are near if they share words; it knows no synonyms. */
export function lexicalEmbedder(texts: string[]): Float32Array[] {
  return texts.map(embedWords);
}

function embedWords(text: string): Float32Array {
  const vector = new Float32Array(DIMENSIONS);
  for (const word of new Set(keywordsOf(text))) {
    const hash = hashText(word);
    const place = hash % DIMENSIONS;
    // With signs, two words that share a place cancel out on average.
    vector[place] = (vector[place] ?? 0) + (hash >>> 31 === 0 ? 1 : -1);
  }
  return vector;
}
