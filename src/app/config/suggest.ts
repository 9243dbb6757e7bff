import { distance } from 'fastest-levenshtein';

/** The known key that a wrong one was probably meant to be. */
export function nearestKey(wrong: string, known: string[]): string | undefined {
  const plain = wrong.toLowerCase().replace(/[-_ ]/g, '');
  const allowedEdits = plain.length <= 3 ? 1 : 2;
  const [nearest] = known
    .map((key) => ({ key, edits: distance(plain, key.toLowerCase()) }))
    .filter(({ key, edits }) => edits <= allowedEdits || plain.startsWith(key) || hasSameLetters(plain, key))
    .sort((a, b) => a.edits - b.edits);
  return nearest?.key;
}

function hasSameLetters(a: string, b: string): boolean {
  return [...a].sort().join('') === [...b].sort().join('');
}
