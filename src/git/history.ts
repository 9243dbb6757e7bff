import { queryGit } from './git.ts';

const HASH = /^[0-9a-f]{4,64}$/i;

/**
 * Maps each abbreviated hash to the commit's full hash, or to null if the repository has no such object.
 * A hash that is malformed, ambiguous or not a commit's is left out.
 */
export async function findCommits(folder: string, hashes: string[]): Promise<Map<string, string | null>> {
  const wellFormed = hashes.filter((hash) => HASH.test(hash));
  const commits = new Map<string, string | null>();
  if (wellFormed.length === 0) return commits;

  const answers = await queryGit(folder, ['cat-file', '--batch-check'], wellFormed);
  for (const [index, hash] of wellFormed.entries()) {
    const [fullHash = '', type] = answers?.[index]?.split(' ') ?? [];
    if (type === 'commit') commits.set(hash, fullHash);
    if (type === 'missing') commits.set(hash, null);
  }
  return commits;
}

/** The full hash of the commit that a hash, branch or tag names. Null if it names none, and undefined if git cannot say. */
export async function resolveCommit(folder: string, revision: string): Promise<string | null | undefined> {
  const [answer] = (await queryGit(folder, ['cat-file', '--batch-check'], [`${revision}^{commit}`])) ?? [];
  if (answer === undefined) return undefined;
  const [hash = '', type] = answer.split(' ');
  return type === 'commit' ? hash : null;
}

export interface Branches {
  /** Tips by name, such as `main`. */
  local: Map<string, string>;
  /** Tips by name, such as `origin/main`, as of the last push or fetch. */
  tracking: Map<string, string>;
}

/** Returns undefined outside a repository. */
export async function listBranches(folder: string): Promise<Branches | undefined> {
  const lines = await queryGit(folder, [
    'for-each-ref',
    '--format=%(objectname) %(refname)',
    'refs/heads',
    'refs/remotes',
  ]);
  return lines && { local: tipsUnder('refs/heads/', lines), tracking: tipsUnder('refs/remotes/', lines) };
}

/** Returns those of `commits` that are in the history of one of `tips`. Both hold full hashes. */
export async function findReachable(
  folder: string,
  commits: string[],
  tips: string[],
): Promise<Set<string> | undefined> {
  if (![...commits, ...tips].every((hash) => HASH.test(hash))) return undefined;
  const lines = await queryGit(folder, ['rev-list', '--stdin'], [...commits, ...tips.map((tip) => `^${tip}`)]);
  if (lines === undefined) return undefined;
  const unreachable = new Set(lines);
  return new Set(commits.filter((commit) => !unreachable.has(commit)));
}

function tipsUnder(prefix: string, lines: string[]): Map<string, string> {
  const tips = new Map<string, string>();
  for (const line of lines) {
    const [hash = '', ref = ''] = line.split(' ');
    if (ref.startsWith(prefix)) tips.set(ref.slice(prefix.length), hash);
  }
  return tips;
}
