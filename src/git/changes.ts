import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type GitSetting, queryGit } from './git.ts';
import { unquote } from './tree-files.ts';

/** Git would look into a submodule with that one's own filters, so each is visited here instead. */
const STATUS = ['status', '--porcelain', '--untracked-files=normal', '--ignore-submodules=dirty'];
const SUBMODULE = /^160000 \S+ \d\t(.+)$/;

/** What is modified, staged or untracked in the whole repository, as `git status --short` has it. */
export async function listChanges(folder: string): Promise<string[] | undefined> {
  const [root] = (await queryGit(folder, ['rev-parse', '--show-toplevel'])) ?? [];
  return root === undefined ? undefined : listChangesIn(root);
}

async function listChangesIn(root: string): Promise<string[] | undefined> {
  const [keys, staged] = await Promise.all([
    queryGit(root, ['config', '--list', '--name-only']),
    queryGit(root, ['-c', 'core.quotePath=true', 'ls-files', '--stage']),
  ]);
  if (keys === undefined || staged === undefined) return undefined;

  const changes = (await queryGit(root, STATUS, [], withoutFilters(keys)))?.map((line) => line.trim());
  for (const submodule of checkedOutSubmodules(root, staged)) {
    const inner = await listChangesIn(join(root, submodule));
    if (inner === undefined) return undefined;
    if (inner.length > 0) changes?.push(`m ${submodule}`);
  }
  return changes;
}

/** A filter is a program that the repository names. An empty setting turns it off. */
export function withoutFilters(keys: string[]): GitSetting[] {
  return keys.filter((key) => key.startsWith('filter.')).map((key) => [key, '']);
}

function checkedOutSubmodules(root: string, staged: string[]): string[] {
  return staged
    .flatMap((line) => SUBMODULE.exec(line)?.[1] ?? [])
    .map((path) => Buffer.from(unquote(path), 'latin1').toString())
    .filter((path) => existsSync(join(root, path, '.git')));
}
