import { matchesOf } from '../../model/pattern.ts';

/** A run of a script that has no spaces, or one part of an identifier: `parseHTTPHeader` has three. */
const WORD =
  /[A-Z]?[a-z]+(?![\p{Ll}\p{M}])|([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]+)|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\p{N}+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{Lo}\p{M}])+/gu;

const FILLERS = new Set(
  `a about after all also an and any are as at be because been before but by can could did do does for from had has have
  here how i if in into is it its just let ll m me my need no not now of on one or our please re s should so some t than
  that the their them then there these they this those to up us ve was we were what when where which while who will with
  would you your`.split(/\s+/),
);

const ENDING = /(?<=[a-z]{3})(?:ies|ied|y|ing|ed|es|e|(?<!s)s)$/;

/** The words that carry a text's meaning, in order and without their endings. Chinese is read as pairs of characters. */
export function keywordsOf(text: string): string[] {
  const keywords: string[] = [];
  for (const [written, unspaced] of matchesOf(WORD, text)) {
    const word = written.toLowerCase();
    if (unspaced) keywords.push(...pairsOf(unspaced));
    else if (!FILLERS.has(word)) keywords.push(word.replace(ENDING, ''));
  }
  return keywords;
}

/** The share of `wanted` that `found` holds. */
export function coverage(wanted: readonly string[], found: readonly string[]): number {
  return wanted.length === 0 ? 0 : wanted.filter((word) => found.includes(word)).length / wanted.length;
}

function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((next, index) => characters[index] + next);
}
