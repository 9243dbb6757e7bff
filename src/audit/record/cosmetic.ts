import { createHash } from 'node:crypto';

const HASH_COMMENTS = /\.(?:pyi?|rb|sh|bash|zsh|ya?ml|toml|exs?|r|pl)$/i;
const INDENTED = /\.(?:pyi?|ya?ml)$/i;
const SLASH_COMMENT = /^(?:\/\/|\/\*|\*(?: |\/|$))/;
const QUOTES = ["'", '"', '`'];
/** Longer edits are not worth comparing: they are never only comments. */
const MAX_COMPARED_LENGTH = 20_000;

/** Whether an edit changed only comments and layout. */
export function isCosmetic(path: string, added: string, removed: string): boolean {
  if (removed === '' || added.length + removed.length > MAX_COMPARED_LENGTH) return false;
  return codeOf(path, added) === codeOf(path, removed);
}

/** Names an edit, so that the edit which undoes it can be recognised: that one has the two texts swapped. */
export function signatureOf(added: string, removed: string): string {
  return createHash('sha1').update(added).update('\0').update(removed).digest('base64');
}

function codeOf(path: string, text: string): string {
  const marker = HASH_COMMENTS.test(path) ? '#' : '//';
  const keepsIndent = INDENTED.test(path);
  const lines = text.split('\n').map((line) => {
    const trimmed = line.trim();
    if (trimmed.startsWith(marker) || (marker === '//' && SLASH_COMMENT.test(trimmed))) return '';
    const code = withoutTrailingComment(trimmed, marker).replace(/[\s,;]+/g, '');
    return keepsIndent && code !== '' ? `${line.search(/\S/)}:${code}\n` : code;
  });
  return lines.join('');
}

/** A marker with a quotation mark after it may lie inside a string. */
function withoutTrailingComment(line: string, marker: string): string {
  const lastQuote = Math.max(...QUOTES.map((quote) => line.lastIndexOf(quote)));
  const start = line.indexOf(` ${marker}`, lastQuote + 1);
  return start < 0 ? line : line.slice(0, start);
}
