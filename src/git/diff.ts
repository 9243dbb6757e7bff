import { withoutFilters } from './changes.ts';
import { queryGit, readGit } from './git.ts';

/** Unlike `git diff`, this never writes the index. Each other flag keeps a program of the repository's from running. */
const DIFF = ['diff-index', '--patch', '--find-renames', '--no-ext-diff', '--no-textconv', '--ignore-submodules=dirty'];

/** The staged and unstaged changes to the tracked files of the whole repository. Undefined if git gives none. */
export async function readDiff(folder: string): Promise<string | undefined> {
  const [keys, base] = await Promise.all([queryGit(folder, ['config', '--list', '--name-only']), baseOf(folder)]);
  if (keys === undefined || base === undefined) return undefined;
  return (await readGit(folder, [...DIFF, base, '--'], [], withoutFilters(keys)))?.toString();
}

/** Before the first commit, everything is new against the empty tree. */
async function baseOf(folder: string): Promise<string | undefined> {
  const head = await queryGit(folder, ['rev-parse', '--verify', '--quiet', 'HEAD']);
  return (head ?? (await queryGit(folder, ['hash-object', '-t', 'tree', '--stdin'])))?.[0];
}
