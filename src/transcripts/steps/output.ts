import { stripVTControlCharacters } from 'node:util';
import type { CommandStep } from '../../model/step.ts';
import { GAP } from '../input/long-strings.ts';

export type Output = Pick<CommandStep, 'output' | 'outputCut'>;

/**
 * Turns what a command printed into plain text. `cutMarker` matches the note that the host leaves where it drops
 * a part. The note goes, and its position tells which part is missing.
 */
export function toOutput(printed: string, cutMarker?: RegExp): Output {
  const text = plainText(printed);
  const marker = cutMarker?.exec(text);
  if (!marker) return text.includes(GAP) ? { output: text, outputCut: 'middle' } : { output: text };
  const before = text.slice(0, marker.index).trimEnd();
  const after = text.slice(marker.index + marker[0].length).replace(/^\n+/, '');
  if (after === '') return { output: before, outputCut: 'end' };
  return before === '' ? { output: after, outputCut: 'start' } : { output: `${before}\n${after}`, outputCut: 'middle' };
}

/** Removes colour codes, and the carriage returns that a terminal adds to line ends. */
export function plainText(text: string): string {
  const uncoloured = text.includes('\x1b') ? stripVTControlCharacters(text) : text;
  return uncoloured.replaceAll('\r\n', '\n');
}

/** Joins a command's streams, or the pieces of one. */
export function joinLines(...pieces: string[]): string {
  return pieces.filter((piece) => piece !== '').join('\n');
}
