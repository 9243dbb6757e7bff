import type { FileEffect } from '../types.ts';

/** A unified diff's pair of names, or the header of a file in the format of `apply_patch`. */
const FILE_HEADER =
  /^(?:--- (?:a\/)?([^\t\n]+)(?:\t.*)?\n\+\+\+ (?:b\/)?([^\t\n]+)|\*\*\* (Add|Update|Delete) File: (.+))/gm;

/** The files that a patch names. One whose text is not in the script may change any file. */
export function patchEffects(patch: string | undefined = ''): FileEffect[] {
  const headers = [...patch.matchAll(FILE_HEADER)];
  if (headers.length === 0) return [{ action: 'change' }];
  return headers.map((header, index): FileEffect => {
    const [, before, after, verb, named] = header;
    if (after === '/dev/null' || verb === 'Delete') return { action: 'delete', path: named ?? before };
    const action = before === '/dev/null' || verb === 'Add' ? 'write' : 'change';
    return { action, path: named ?? after, text: patch.slice(header.index, headers[index + 1]?.index) };
  });
}
