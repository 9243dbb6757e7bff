/** Spells text as one word that a shell takes literally. */
export function quoteWord(text: string): string {
  return `'${escapeSingleQuotes(text)}'`;
}

/** For text that already stands between single quotes. */
export function escapeSingleQuotes(text: string): string {
  return text.replaceAll("'", String.raw`'\''`);
}
