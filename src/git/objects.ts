import { readGit } from './git.ts';

const FOUND = /^([0-9a-f]{40,64}) (blob|tree|commit|tag) (\d+)$/;
/** Git says which link it could not follow on a second line. */
const UNFOLLOWED_LINK = /^(?:symlink|dangling|loop|notdir) \d+\n.*$/gm;

export interface GitObject {
  type: 'blob' | 'tree' | 'commit' | 'tag' | 'missing' | 'bad_link';
  /** Empty unless it was found. */
  id: string;
  bytes: number;
}

/**
 * Looks up names such as `main^{commit}` or `<commit>:<path>`, following links inside the tree. They reach git as
 * input, so none is taken for an option, and none may hold a line break. Undefined if git gives no answer.
 */
export async function findObjects(folder: string, names: string[]): Promise<GitObject[] | undefined> {
  const output = await readGit(folder, ['cat-file', '--batch-check', '--follow-symlinks'], names);
  const lines = output?.toString().replace(UNFOLLOWED_LINK, 'bad_link').trimEnd().split('\n');
  return lines?.length === names.length ? lines.map(toObject) : undefined;
}

export function readBlob(folder: string, id: string): Promise<Buffer | undefined> {
  return readGit(folder, ['cat-file', 'blob', id]);
}

function toObject(line: string): GitObject {
  const [, id, type, bytes] = FOUND.exec(line) ?? [];
  if (id === undefined) return { type: line === 'bad_link' ? 'bad_link' : 'missing', id: '', bytes: 0 };
  return { type: type as GitObject['type'], id, bytes: Number(bytes) };
}
