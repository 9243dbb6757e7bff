import { SaydidError } from '../../model/errors.ts';
import { addHooks, removeHooks } from './hook-entries.ts';
import { dotenv } from './settings/dotenv.ts';
import { json } from './settings/json.ts';
import { Settings } from './settings/settings.ts';
import { toml } from './settings/toml.ts';
import type { Addition } from './types.ts';
import { addValue, isMarked, type Outcome, pathOf, removeValue, type ValueAddition } from './values.ts';

/** All for the same file. */
export type Additions = readonly [Addition, ...Addition[]];

export interface Edited {
  text: string;
  /** Without those that the user had already, or that gave way to theirs. */
  applied: Addition[];
  notes: string[];
}

const FORMATS = { hooks: json, json, toml, dotenv };

/** `text` is undefined where there is no file. */
export function withAdditions(text: string | undefined, additions: Additions): Edited {
  const [first] = additions;
  if (first.kind === 'file') {
    if (text !== undefined && !isOurFile(text)) {
      throw new SaydidError('conflict', `${first.file} was not written by saydid. Rename it and try again.`);
    }
    return { text: first.content, applied: [first], notes: [] };
  }

  const settings = openSettings(first, text);
  const applied: Addition[] = [];
  const notes: string[] = [];
  for (const addition of additions) {
    if (addition.kind === 'hooks') addHooks(settings, addition);
    const outcome = 'value' in addition ? addValue(settings, addition) : 'added';
    if (outcome === 'added' || outcome === 'moved') applied.push(addition);
    if ('value' in addition) notes.push(...notesOn(addition, outcome));
  }
  return { text: settings.text, applied, notes };
}

/**
 * The text without what saydid added, or undefined if nothing else is left. `recorded` is what it is known to have
 * added. Without that, an ordinary value goes only from a file that has unmistakable traces of saydid.
 */
export function withoutAdditions(text: string, additions: Additions, recorded?: Addition[]): string | undefined {
  const [first] = additions;
  if (first.kind === 'file') return isOurFile(text) ? undefined : text;

  const marked = additions.filter((addition) => !('value' in addition) || isMarked(addition));
  const settings = openSettings(first, text);
  const hasTraces = removeAll(openSettings(first, text), marked).text !== text;
  removeAll(settings, recorded ?? (hasTraces ? additions : []));
  removeAll(settings, marked);
  return settings.text !== text && settings.isBlank ? undefined : settings.text;
}

export function openSettings({ file, kind }: Exclude<Addition, { kind: 'file' }>, text = ''): Settings {
  return new Settings(file, text, FORMATS[kind]);
}

/** Names it within its file. */
export function subjectOf(addition: Addition): string {
  return 'value' in addition ? pathOf(addition).join('.') : `saydid's ${addition.kind === 'file' ? 'plugin' : 'hooks'}`;
}

export function isOurFile(text: string): boolean {
  return text.includes('saydid');
}

/** The last first, since a later addition may be under an earlier one's `keepAs`. */
function removeAll(settings: Settings, additions: readonly Addition[]): Settings {
  for (const addition of additions.toReversed()) {
    if (addition.kind === 'hooks') removeHooks(settings);
    else if (addition.kind !== 'file') removeValue(settings, addition);
  }
  return settings;
}

function notesOn(addition: ValueAddition, outcome: Outcome): string[] {
  const subject = `Your own ${subjectOf(addition)} in ${addition.file}`;
  if (outcome === 'moved') return [`${subject} moves to ${addition.keepAs}, and commands still get it.`];
  if (outcome !== 'blocked') return [];
  return [`${subject} stays. saydid needs ${JSON.stringify(addition.value)} there, and may miss commands without it.`];
}
