import { NAMING_WORDS } from './names.ts';
import { TOOLS } from './tools.ts';

/** What `checksOf` knows besides its tables of tools and of names. */
const OTHER_WORDS = ['make', 'mvn', 'mvnw', 'gradle', 'type', 't', 'tst'];
/** A shorter word counts only where it stands alone. */
export const MIN_EMBEDDED_LENGTH = 4;

/** A command line without any of these words runs no check. It is for a first look where parsing costs too much. */
export function wordsOfChecks(): string[] {
  // `go test` and `node --test` say what they do, so their programs, which do much else, need not be listed.
  const ofTools = Object.entries(TOOLS)
    .filter(([key, { needs = '' }]) => !key.split(' ').some(isNamingWord) && !isNamingWord(needs.replace('--', '')))
    .flatMap(([key]) => key.split(' ').slice(0, 1));
  const words = [...new Set([...NAMING_WORDS, ...OTHER_WORDS, ...ofTools])];
  const holdsAnother = (word: string): boolean =>
    words.some((other) => other !== word && other.length >= MIN_EMBEDDED_LENGTH && word.includes(other));
  return words.filter((word) => !holdsAnother(word));
}

function isNamingWord(word: string): boolean {
  return NAMING_WORDS.includes(word);
}
