const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
/** Invisible, and enough to stop a match. Forges link mentions, issues and URLs even when they are escaped. */
const WORD_JOINER = '&#8288;';

/** Escapes one line of foreign text. It never starts a line, so block syntax needs no escaping. */
export function asText(line: string): string {
  return line
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? character)
    .replace(/[\\`*_[\]|~$]/g, '\\$&')
    .replace(/[@#](?=\S)|:(?=[^\s\d])|\bwww(?=\.)|\bGH(?=-\d)|!(?=\d)/gi, `$&${WORD_JOINER}`);
}
