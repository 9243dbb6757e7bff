import type { JsonPath } from '../host-reader.ts';

/** Finds values in JSON text without parsing them. The text may end anywhere. */

export const INCOMPLETE = -1;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const SEPARATORS = /[\s,:]*/y;
const SCALAR = /.[^\s,\]}]*/sy;
const QUOTE_OR_BRACKET = /["[\]{}]/g;

/** Moves past white space, commas and colons. */
export function skipSeparators(text: string, start: number): number {
  SEPARATORS.lastIndex = start;
  return SEPARATORS.test(text) ? SEPARATORS.lastIndex : text.length;
}

/** The position after the value that begins at `start`, or `INCOMPLETE`. */
export function endOfValue(text: string, start: number): number {
  const first = text[start];
  if (first === '"') return endOfString(text, start);
  if (first === '{' || first === '[') return endOfContainer(text, start);
  SCALAR.lastIndex = start;
  return SCALAR.test(text) && SCALAR.lastIndex < text.length ? SCALAR.lastIndex : INCOMPLETE;
}

/** Where each member of the object or array at `start` begins, as far as the text goes. */
export function membersOf(text: string, start: number): Map<string | number, number> {
  const members = new Map<string | number, number>();
  const hasKeys = text[start] === '{';
  if (!hasKeys && text[start] !== '[') return members;
  let at = skipSeparators(text, start + 1);
  while (at < text.length && text[at] !== '}' && text[at] !== ']') {
    const keyEnd = hasKeys ? endOfValue(text, at) : at;
    if (keyEnd === INCOMPLETE) break;
    const valueStart = skipSeparators(text, keyEnd);
    members.set(hasKeys ? text.slice(at + 1, keyEnd - 1) : members.size, valueStart);
    const valueEnd = endOfValue(text, valueStart);
    if (valueEnd === INCOMPLETE) break;
    at = skipSeparators(text, valueEnd);
  }
  return members;
}

/** Tells on which line of `text` a value stands. Containers are scanned only when a path enters them, and once. */
export function lineFinder(text: string, firstLine: number): (path: JsonPath) => number {
  const containers = new Map<number, Map<string | number, number>>();
  let lastPosition = 0;
  let lastLine = firstLine;
  return (path) => {
    let position = 0;
    for (const key of path) {
      const members = containers.get(position) ?? membersOf(text, position);
      containers.set(position, members);
      const next = members.get(key);
      if (next === undefined) break;
      position = next;
    }
    lastLine += countNewlines(text.slice(lastPosition, position)) - countNewlines(text.slice(position, lastPosition));
    lastPosition = position;
    return lastLine;
  };
}

export function countNewlines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count += 1;
  return count;
}

function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(quote - backslashes - 1) === BACKSLASH) backslashes += 1;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return INCOMPLETE;
}

function endOfContainer(text: string, start: number): number {
  let depth = 0;
  QUOTE_OR_BRACKET.lastIndex = start;
  while (QUOTE_OR_BRACKET.test(text)) {
    const at = QUOTE_OR_BRACKET.lastIndex - 1;
    if (text.charCodeAt(at) === QUOTE) {
      const end = endOfString(text, at);
      if (end === INCOMPLETE) break;
      QUOTE_OR_BRACKET.lastIndex = end;
      continue;
    }
    depth += text[at] === '{' || text[at] === '[' ? 1 : -1;
    if (depth === 0) return at + 1;
  }
  return INCOMPLETE;
}
