import { isDeepStrictEqual } from 'node:util';
import { type Change, isEdit } from './changes.ts';
import { openSettings, subjectOf } from './edit.ts';
import { followLinks } from './files.ts';
import { ourHooks } from './hook-entries.ts';
import type { Addition } from './types.ts';
import { pathOf } from './values.ts';

export interface FileDifference {
  file: string;
  /** Where the change lands, if a link leads elsewhere. */
  target?: string;
  action: 'create' | 'edit' | 'delete';
  /** Each starts with `+`, `-`, or `~` for a change. */
  lines: string[];
}

/** Made of saydid's own values alone. A diff of the text would show the user's keys on the same or nearby lines. */
export function differencesOf(changes: readonly Change[]): FileDifference[] {
  return changes.filter(isEdit).map((change) => {
    const { file, before, after, additions } = change;
    const lines = [...new Set(additions.flatMap((addition) => lineOf(addition, change) ?? []))];
    const target = followLinks(file);
    const place = target === file ? { file } : { file, target };
    if (before === undefined) return { ...place, action: 'create', lines };
    return { ...place, action: after === undefined ? 'delete' : 'edit', lines };
  });
}

function lineOf(addition: Addition, { before, after, record }: Change): string | undefined {
  const old = stateOf(addition, before);
  const next = stateOf(addition, after);
  if (isDeepStrictEqual(old, next)) return undefined;
  if (next === undefined) return `- ${subjectOf(addition)}`;
  const isInstall = record !== undefined;
  return `${old === undefined ? '+' : '~'} ${subjectOf(addition)}${isInstall ? detailOf(addition) : ''}`;
}

function stateOf(addition: Addition, text: string | undefined): unknown {
  if (addition.kind === 'file') return text;
  const settings = openSettings(addition, text);
  if (addition.kind !== 'hooks') return settings.get(pathOf(addition));
  const groups = ourHooks(settings).map(({ group }) => settings.get(group));
  return groups.length > 0 ? groups : undefined;
}

function detailOf(addition: Addition): string {
  if (addition.kind === 'file') return '';
  if (addition.kind === 'hooks') return ` at ${Object.keys(addition.events).join(', ')}: ${addition.command}`;
  return ` ${addition.joinsList ? '+=' : '='} ${JSON.stringify(addition.value)}`;
}
