import { attempt } from '../../../model/attempt.ts';
import { asObject } from '../../../transcripts/json.ts';
import { readText } from '../files.ts';
import { json } from '../settings/json.ts';

/** A setting from a JSON file that may have comments. A missing or broken file has none. */
export function settingIn(file: string, ...path: string[]): unknown {
  const settings = attempt(() => json.parse(readText(file) ?? '{}'));
  return path.reduce((parent: unknown, key) => asObject(parent)[key], settings);
}
