/** Hosts wrap what they add to a conversation in XML-like tags, which are neither escaped nor always closed. */

export interface Tagged {
  /** Absent for the text between tags. */
  tag?: string;
  text: string;
}

const OPENING_TAG = /<([a-zA-Z][\w-]{0,50})(?: [^<>]{0,500})?>/g;

/** Splits a text into the elements that `isWanted` picks and what lies between them. */
export function splitTags(text: string, isWanted: (tag: string) => boolean): Tagged[] {
  const pieces: Tagged[] = [];
  const unclosed = new Set<string>();
  let position = 0;
  for (const { 0: opening, 1: tag = '', index } of text.matchAll(OPENING_TAG)) {
    if (index < position || unclosed.has(tag) || !isWanted(tag)) continue;
    const closing = `</${tag}>`;
    const end = text.indexOf(closing, index);
    if (end === -1) {
      unclosed.add(tag);
      continue;
    }
    pieces.push({ text: text.slice(position, index) }, { tag, text: text.slice(index + opening.length, end) });
    position = end + closing.length;
  }
  pieces.push({ text: text.slice(position) });
  return pieces.filter((piece) => piece.tag !== undefined || /\S/.test(piece.text));
}

/** The content of a short field: up to the first closing tag. */
export function field(text: string, tag: string): string | undefined {
  return between(text, tag, text.indexOf(`</${tag}>`));
}

/** The content of an element that holds foreign text, and so perhaps its own closing tag: up to the last one. */
export function body(text: string, tag: string): string | undefined {
  return between(text, tag, text.lastIndexOf(`</${tag}>`));
}

function between(text: string, tag: string, end: number): string | undefined {
  const opening = `<${tag}>`;
  const start = text.indexOf(opening);
  return start === -1 || end < start ? undefined : text.slice(start + opening.length, end).trim();
}
