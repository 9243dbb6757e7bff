import { asName, asObject, asText, type Json } from '../json.ts';
import type { Change, CommandResult, EditResult } from '../steps/build.ts';
import { changesOfUpdate, deletion } from '../steps/patch.ts';

const APPLIED = 'Success. Updated the following files';

/** Whether a patch was applied, from the answer to its call. */
export function patchResult({ ending, output }: CommandResult): EditResult {
  if (output.includes(APPLIED) || ending.outcome === 'success') return { outcome: 'success' };
  if (ending.outcome === 'not_run') return { outcome: 'not_run' };
  const hasFailed = ending.outcome === 'failure' || /failed|invalid|error|rejected/i.test(output);
  return hasFailed ? { outcome: 'failure', error: output } : { outcome: 'unknown' };
}

/** Whether a patch was applied, from the event of its end. */
export function patchEventResult({ status, success, stderr }: Json): EditResult {
  if (status === 'completed' || success === true) return { outcome: 'success' };
  return { outcome: status === 'declined' ? 'not_run' : 'failure', error: asName(stderr) };
}

export function changesOfEvent(event: Json): Change[] {
  return Object.entries(asObject(event.changes)).flatMap(([path, value]): Change[] => {
    const { type, content, unified_diff: diff, move_path: movedTo } = asObject(value);
    if (type === 'add') return [{ path, action: 'write', added: asText(content), removed: '' }];
    return type === 'delete' ? [deletion(path, asText(content))] : changesOfUpdate(path, asText(diff), asName(movedTo));
  });
}
