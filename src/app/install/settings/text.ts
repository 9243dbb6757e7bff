/** From an offset up to another. */
export type Span = readonly [start: number, end: number];

export function splice(text: string, [start, end]: Span, replacement = ''): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

export function lineEnding(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

export function lineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf('\n') + 1;
}

/** Before the line's ending. */
export function lineEnd(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n|$/);
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? '';
}

/** A file that lacked a final line ending still lacks one. */
export function appendLines(text: string, lines: readonly string[]): string {
  const ending = lineEnding(text);
  const added = lines.join(ending);
  return text === '' || text.endsWith('\n') ? text + added + ending : text + ending + added;
}

/** Removes every line that the span touches. */
export function removeLines(text: string, [start, end]: Span): string {
  const before = text.slice(0, lineStart(text, start));
  const after = text.slice(lineEnd(text, end));
  return after === '' ? before.replace(/\r?\n$/, '') : before + after.replace(/^\r?\n/, '');
}
