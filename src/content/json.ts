import { attempt } from '../model/attempt.ts';
import { errorMessage } from '../model/system-error.ts';
import { lineAt } from './text.ts';
import { Unreadable } from './unreadable.ts';
import { quote } from './values.ts';

/** Strings are matched only to be passed over. */
const STRING_OR_NON_NUMBER = /("[^"\\]*(?:\\.[^"\\]*)*"?)|NaN|-?Infinity/g;

export function readJson(text: string): unknown {
  const value = parseJson(text);
  if (value !== undefined) return value;
  throw new Unreadable(text.trim() === '' ? 'empty' : `not valid JSON: ${describeFault(text)}`);
}

export function readJsonLines(text: string): unknown[] {
  return text.split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    const value = parseJson(line);
    if (value === undefined) throw new Unreadable(`line ${index + 1} is not valid JSON: ${quote(line)}`);
    return [value];
  });
}

/** V8 gives the position of most faults. Its message can quote a part of a secret, so it is not passed on. */
function describeFault(text: string): string {
  if (/^\s*[[{]/.test(text) && !/[\]}]$/.test(text.trimEnd())) return 'it is cut short, or text follows it';
  try {
    JSON.parse(text);
  } catch (error) {
    const [, position] = / at position (\d+)/.exec(errorMessage(error)) ?? [];
    if (position !== undefined) return `see line ${lineAt(text, Number(position))}`;
  }
  return quote(text.trim());
}

/** Python writes `NaN` and `Infinity` by default. As null they fail their own rules, and spoil no others. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return attempt(() => JSON.parse(text.replace(STRING_OR_NON_NUMBER, (_, string) => string ?? 'null')));
  }
}
