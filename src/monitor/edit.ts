import { attempt } from '../model/attempt.ts';
import { editArgument } from '../model/edit-arguments.ts';
import type { AgentStep } from '../model/monitor.ts';

export type Edit = NonNullable<AgentStep['edit']>;

const MAX_PARSED_LENGTH = 64 * 1024;

/** The change that a step asks for, as its host reported it or as its arguments show it. */
export function readEdit({ edit, tool = '', input = '' }: AgentStep): Edit | undefined {
  if (edit) return edit;
  if (input.length > MAX_PARSED_LENGTH || !input.startsWith('{')) return undefined;
  const parsed: object = attempt(() => JSON.parse(input)) ?? {};
  const path = editArgument(parsed, 'path');
  if (path === undefined) return undefined;
  const removed = editArgument(parsed, 'removed');
  const added = editArgument(parsed, 'added');
  if (removed !== undefined && added !== undefined) return { path, removed, added };
  const content = editArgument(parsed, 'content');
  const isWholeFile = content !== undefined && !/append|insert/i.test(tool);
  return isWholeFile ? { path, added: content } : undefined;
}
