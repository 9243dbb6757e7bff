import type { Branches } from '../../git/history.ts';

export interface DiskEntry {
  /** `unknown` is a device, a pipe, or a path that could not be looked at. */
  type: 'file' | 'folder' | 'missing' | 'unknown';
  size: number;
  /** Milliseconds since the epoch. */
  modified: number;
}

/** Read-only questions about this machine. None of them throws, and undefined means that there is no telling. */
export interface Disk {
  stat(path: string): Promise<DiskEntry>;
  /** Answers only for a regular text file of modest size. */
  readText(path: string): Promise<string | undefined>;
  /** Maps each hash to the commit's full hash, or to null if it does not exist. */
  findCommits(folder: string, hashes: string[]): Promise<Map<string, string | null>>;
  listBranches(folder: string): Promise<Branches | undefined>;
  /** Those of `commits` that are in the history of one of `tips`. */
  findReachable(folder: string, commits: string[], tips: string[]): Promise<Set<string> | undefined>;
}
