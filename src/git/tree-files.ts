import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { queryGit } from './git.ts';

/** What git's index remembers of a file. */
export interface IndexedFile {
  blob: string;
  /** `ctime mtime size`, as `stampOf` writes them. */
  stamp: string;
}

export interface TreeFiles {
  root: string;
  /** The repository's hash function. */
  algorithm: string;
  /** Nanoseconds since the epoch. */
  indexWritten: bigint;
  /** Paths from the root, with one character for each byte, since a name need not be UTF-8. */
  files: Map<string, IndexedFile | undefined>;
}

const STAGED = /^\d{6} (?<blob>[0-9a-f]+) \d\t(?<path>.+)$/gm;
const DEBUG_STAT = /\n {2}ctime: (\d+:\d+)\n {2}mtime: (\d+:\d+)\n.*\n.*\n {2}size: (\d+)/y;
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };
const LIST_FILES = ['-c', 'core.quotePath=true', 'ls-files'];

/**
 * Lists the tracked and the untracked, unignored files of the repository around `folder`. It never asks git what has
 * changed, because git would run the repository's clean filters to find out.
 */
export async function listTreeFiles(folder: string): Promise<TreeFiles | undefined> {
  const question = ['rev-parse', '--show-toplevel', '--show-object-format', '--git-path', 'index'];
  const [root, algorithm, index] = (await queryGit(folder, question)) ?? [];
  if (root === undefined || index === undefined || (algorithm !== 'sha1' && algorithm !== 'sha256')) return undefined;

  const indexWritten = statSync(resolve(folder, index), { bigint: true, throwIfNoEntry: false })?.mtimeNs ?? 0n;
  const [tracked, untracked] = await Promise.all([
    queryGit(root, [...LIST_FILES, '--stage', '--debug']),
    queryGit(root, [...LIST_FILES, '--others', '--exclude-standard']),
  ]);
  if (tracked === undefined || untracked === undefined) return undefined;

  const files = await readIndex(root, tracked.join('\n'));
  // A repository inside this one is listed with a closing slash until it is added.
  for (const path of untracked) files.set(unquote(path).replace(/\/$/, ''), undefined);
  return { root, algorithm, indexWritten, files };
}

export function stampOf({ ctimeNs, mtimeNs, size }: { ctimeNs: bigint; mtimeNs: bigint; size: bigint }): string {
  const time = (nanoseconds: bigint): string => `${nanoseconds / 1_000_000_000n}:${nanoseconds % 1_000_000_000n}`;
  return `${time(ctimeNs)} ${time(mtimeNs)} ${size}`;
}

/** Git does not promise the layout of `--debug`. If it changes, no file is known, and each is read instead. */
async function readIndex(root: string, listing: string): Promise<TreeFiles['files']> {
  const staged = [...listing.matchAll(STAGED)].map((match) => {
    DEBUG_STAT.lastIndex = match.index + match[0].length;
    const [, ctime, mtime, size] = DEBUG_STAT.exec(listing) ?? [];
    const { blob = '', path = '' } = match.groups ?? {};
    return { path: unquote(path), blob, size, stamp: `${ctime} ${mtime} ${size}` };
  });
  const blobs = staged.map(({ blob }) => blob);
  const blobSizes = await queryGit(root, ['cat-file', '--buffer', '--batch-check=%(objectsize)'], blobs);

  return new Map(
    staged.map(({ path, blob, size, stamp }, position) => {
      // A blob of another size was converted on its way in (line endings, LFS), and does not stand for the file.
      const isVerbatim = size !== undefined && blobSizes?.[position] === size;
      return [path, isVerbatim ? { blob, stamp } : undefined];
    }),
  );
}

/** Undoes the C-style quoting that git gives to unusual names. */
export function unquote(path: string): string {
  if (!path.startsWith('"')) return path;
  return path.slice(1, -1).replace(/\\([0-7]{3}|.)/g, (_, code: string) => {
    return code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code);
  });
}
