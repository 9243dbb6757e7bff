import { attempt } from '../model/attempt.ts';
import type { AgentStep } from '../model/monitor.ts';

export type Edit = NonNullable<AgentStep['edit']>;

const MAX_PARSED_LENGTH = 64 * 1024;

/** The names that edit tools give their arguments, in lower case and without underscores. */
const PATH_KEYS = ['path', 'filepath', 'file', 'filename', 'targetfile'];
const REMOVED_KEYS = ['oldstring', 'oldstr', 'oldtext', 'old', 'search'];
const ADDED_KEYS = ['newstring', 'newstr', 'newtext', 'new', 'replace'];
const CONTENT_KEYS = ['content', 'contents', 'filetext'];

/** The change that a step asks for, as its host reported it or as its arguments show it. */
export function readEdit({ edit, tool = '', input = '' }: AgentStep): Edit | undefined {
  if (edit) return edit;
  if (input.length > MAX_PARSED_LENGTH || !input.startsWith('{')) return undefined;
  const parsed: object = attempt(() => JSON.parse(input)) ?? {};
  const path = findText(parsed, PATH_KEYS);
  if (path === undefined) return undefined;
  const removed = findText(parsed, REMOVED_KEYS);
  const added = findText(parsed, ADDED_KEYS);
  if (removed !== undefined && added !== undefined) return { path, removed, added };
  const content = findText(parsed, CONTENT_KEYS);
  const isWholeFile = content !== undefined && !/append|insert/i.test(tool);
  return isWholeFile ? { path, added: content } : undefined;
}

function findText(parsed: object, names: string[]): string | undefined {
  return Object.entries(parsed).find(
    ([key, value]) => typeof value === 'string' && names.includes(key.toLowerCase().replaceAll('_', '')),
  )?.[1];
}
