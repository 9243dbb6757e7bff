import { anyWord } from '../../model/pattern.ts';
import { toolWords } from '../../model/tool-name.ts';
import { asObjects, asText, type Json } from '../../transcripts/json.ts';
import type { Change } from '../../transcripts/steps/build.ts';
import { changesOfPatch, deletion } from '../../transcripts/steps/patch.ts';

const WRITES = anyWord('write, save, create, append, edit, editor, multiedit, replace, update, modify, insert');
const APPENDS = anyWord('append, insert');
const DELETES = /^(?:delete|remove|rm)(?: files?)?$/;
const PATCHES = anyWord('patch');
/** Their `path` is not on this disk. */
const REMOTE = anyWord('s3, bucket, remote, github, gitlab, drive, api, memory, page');

const PATH_FIELDS = ['path', 'file_path', 'filePath', 'filepath', 'file', 'filename', 'fileName', 'target_file'];
const CONTENT_FIELDS = ['content', 'contents', 'text', 'file_text'];
const NEW_FIELDS = ['new_string', 'newString', 'new_str', 'new_text', 'newText', 'insert_text', 'replacement'];
const OLD_FIELDS = ['old_string', 'oldString', 'old_str', 'old_text', 'oldText', 'search'];

/** The changes that a call of a common write, edit, patch or delete tool asks for. None for any other tool. */
export function changesOfCall(tool: string, input: Json): Change[] {
  const words = toolWords(tool);
  if (PATCHES.test(words)) return changesOfPatch(textIn(input, ['patch', 'patchText', 'input']) ?? '');
  const path = textIn(input, PATH_FIELDS);
  if (!path || REMOTE.test(words)) return [];
  if (DELETES.test(words)) return [deletion(path)];
  if (!WRITES.test(words)) return [];

  const content = textIn(input, CONTENT_FIELDS);
  if (content !== undefined) {
    const isAppended = APPENDS.test(words) || input.append === true;
    return [{ path, action: isAppended ? 'change' : 'write', added: content, removed: '' }];
  }
  const edits = [input, ...asObjects(input.edits)].filter((edit) => textIn(edit, NEW_FIELDS) !== undefined);
  const joined = (fields: string[]): string => edits.map((edit) => asText(textIn(edit, fields))).join('\n');
  return edits.length === 0 ? [] : [{ path, action: 'change', added: joined(NEW_FIELDS), removed: joined(OLD_FIELDS) }];
}

function textIn(input: Json, fields: string[]): string | undefined {
  return fields.map((field) => input[field]).find((value) => typeof value === 'string');
}
