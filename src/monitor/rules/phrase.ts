/** Only in these scripts does a space or a sign mark the edge of a word. */
const WORD_CHARACTER = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u;

/** A text as phrases are compared with it. The `\n` in a call's JSON is a line's end too. */
export function toLines(text: string): string[] {
  return normalise(text.replaceAll('\\n', '\n')).split('\n');
}

/**
 * Whether a line holds the phrase as whole words. A phrase is no regular expression, and nothing here backtracks,
 * so no rule can hang a step.
 */
export function hasPhrase(lines: readonly string[], phrase: string): boolean {
  const parts = normalise(phrase).trim().split('*');
  return lines.some((line) => holdsInOrder(line, parts));
}

/** Whether the phrase is the whole of a name. */
export function isPhrase(name: string, phrase: string): boolean {
  return hasPhrase([`\0${normalise(name)}\0`], `\0${phrase}\0`);
}

function normalise(text: string): string {
  return text
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[ \t\r\u00a0_]+/g, ' ');
}

function holdsInOrder(line: string, parts: string[]): boolean {
  let from = 0;
  for (const [index, part] of parts.entries()) {
    const cutsWord = (start: number): boolean =>
      (index === 0 && isInsideWord(line, start)) ||
      (index === parts.length - 1 && isInsideWord(line, start + part.length));
    let start = line.indexOf(part, from);
    while (part !== '' && start >= 0 && cutsWord(start)) start = line.indexOf(part, start + 1);
    if (start < 0) return false;
    from = start + part.length;
  }
  return true;
}

function isInsideWord(line: string, place: number): boolean {
  return WORD_CHARACTER.test(line.charAt(place - 1)) && WORD_CHARACTER.test(line.charAt(place));
}
