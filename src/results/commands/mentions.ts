import { NAMING_WORDS } from './names.ts';
import { TOOLS } from './tools.ts';

/** What `checksOf` knows besides its tables of tools and of names. */
const OTHER_WORDS = ['make', 'mvn', 'mvnw', 'gradle', 'type', 't', 'tst'];
/** A shorter word counts only where it stands alone. */
export const MIN_EMBEDDED_LENGTH = 4;

/** A command line without any of these words runs no check. It is for a first look where parsing costs too much. */
export function wordsOfChecks(): string[] {
  // `node` checks only with `--test`, which is a word already.
  const tools = Object.entries(TOOLS).filter(([, { needs }]) => needs !== '--test' && needs !== '--check');
  const ofTools = tools.flatMap(([key]) => key.split(' ').slice(-1));
  const words = [...new Set([...NAMING_WORDS, ...OTHER_WORDS, ...ofTools])];
  const holdsAnother = (word: string): boolean =>
    words.some((other) => other !== word && other.length >= MIN_EMBEDDED_LENGTH && word.includes(other));
  return words.filter((word) => !holdsAnother(word));
}
