import { distance } from 'fastest-levenshtein';

/** The known key that a wrong one was probably meant to be. */
export function nearestKey(wrong: string, known: string[]): string | undefined {
  const plain = wrong.toLowerCase().replace(/[-_ ]/g, '');
  const [nearest] = known
    .map((key) => ({ key, edits: distance(plain, key.toLowerCase()) }))
    .filter(({ key, edits }) => isNear(plain, key, edits))
    .sort((a, b) => a.edits - b.edits);
  return nearest?.key;
}

/** Two edits turn `checks` into `rechecks`, which is not what its writer means. */
function isNear(wrong: string, key: string, edits: number): boolean {
  const allowedEdits = wrong.length > 3 && wrong[0] === key[0] ? 2 : 1;
  return edits <= allowedEdits || wrong.startsWith(key) || hasSameLetters(wrong, key);
}

function hasSameLetters(a: string, b: string): boolean {
  return [...a].sort().join('') === [...b].sort().join('');
}
