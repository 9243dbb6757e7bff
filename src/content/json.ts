import { attempt } from '../model/attempt.ts';
import { Unreadable } from './unreadable.ts';
import { quote } from './values.ts';

/** Strings are matched only to be passed over. */
const STRING_OR_NON_NUMBER = /("[^"\\]*(?:\\.[^"\\]*)*"?)|NaN|-?Infinity/g;

export function readJson(text: string): unknown {
  const value = parseJson(text);
  if (value !== undefined) return value;
  const trimmed = text.trim();
  if (trimmed === '') throw new Unreadable('empty');
  const isCutShort = /^[[{]/.test(trimmed) && !/[\]}]$/.test(trimmed);
  throw new Unreadable(isCutShort ? 'not valid JSON: it is cut short' : `not valid JSON: ${quote(trimmed)}`);
}

export function readJsonLines(text: string): unknown[] {
  return text.split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    const value = parseJson(line);
    if (value === undefined) throw new Unreadable(`line ${index + 1} is not valid JSON: ${quote(line)}`);
    return [value];
  });
}

/** Python writes `NaN` and `Infinity` by default. As null they fail their own rules, and spoil no others. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return attempt(() => JSON.parse(text.replace(STRING_OR_NON_NUMBER, (_, string) => string ?? 'null')));
  }
}
