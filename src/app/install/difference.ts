import { isDeepStrictEqual } from 'node:util';
import { type Change, isEdit } from './changes.ts';
import { openSettings } from './edit.ts';
import { ourHooks } from './hook-entries.ts';
import type { Addition } from './types.ts';
import { pathOf } from './values.ts';

export interface FileDifference {
  file: string;
  action: 'create' | 'edit' | 'delete';
  /** Each starts with `+`, `-`, or `~` for a change. */
  lines: string[];
}

/** Made of saydid's own values alone. A diff of the text would show the user's keys on the same or nearby lines. */
export function differencesOf(changes: readonly Change[]): FileDifference[] {
  return changes.filter(isEdit).map(({ file, before, after, additions, record }) => {
    const lines = additions.flatMap((addition) => {
      const old = stateOf(addition, before);
      const next = stateOf(addition, after);
      if (isDeepStrictEqual(old, next)) return [];
      if (next === undefined) return [`- ${subjectOf(addition)}`];
      const isInstall = record !== undefined;
      return [`${old === undefined ? '+' : '~'} ${subjectOf(addition)}${isInstall ? detailOf(addition) : ''}`];
    });
    if (before === undefined) return { file, action: 'create', lines };
    return { file, action: after === undefined ? 'delete' : 'edit', lines };
  });
}

function stateOf(addition: Addition, text: string | undefined): unknown {
  if (addition.kind === 'file') return text;
  const settings = openSettings(addition, text);
  if (addition.kind !== 'hooks') return settings.get(pathOf(addition));
  const groups = ourHooks(settings).map(({ group }) => settings.get(group));
  return groups.length > 0 ? groups : undefined;
}

function subjectOf(addition: Addition): string {
  if (addition.kind === 'file') return "saydid's plugin";
  return addition.kind === 'hooks' ? `hooks at ${Object.keys(addition.events).join(', ')}` : pathOf(addition).join('.');
}

function detailOf(addition: Addition): string {
  if (addition.kind === 'file') return '';
  if (addition.kind === 'hooks') return `: ${addition.command}`;
  return ` ${addition.joinsList ? '+=' : '='} ${JSON.stringify(addition.value)}`;
}
