import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { scratchFolder } from './scratch.ts';

export interface Repository {
  folder: string;
  remote: string;
  git(...args: string[]): string;
  /** Returns the new commit's short hash. */
  commit(message: string): string;
}

/** A real repository on `main`, with an empty remote named `origin`. */
export function createRepository(): Repository {
  const root = scratchFolder();
  const [folder, remote] = [join(root, 'project'), join(root, 'remote.git')];
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  const env = { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: '1' };
  const gitIn = (cwd: string, ...args: string[]): string =>
    execFileSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  const git = (...args: string[]): string => gitIn(folder, ...args);

  gitIn(root, 'init', '--bare', '--initial-branch=main', remote);
  gitIn(root, 'init', '--initial-branch=main', folder);
  git('remote', 'add', 'origin', remote);

  const commit = (message: string): string => {
    git('commit', '--allow-empty', '-m', message);
    return git('rev-parse', '--short', 'HEAD');
  };
  return { folder, remote, git, commit };
}
