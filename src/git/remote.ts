import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { devNull } from 'node:os';
import { attempt } from '../model/attempt.ts';
import { ReadFailure, readUpTo } from '../model/reading.ts';
import { withoutCredentials } from '../net/url.ts';
import { type GitSetting, gitEnvironment, queryGit, SAFE_OPTIONS } from './git.ts';

const ONLINE = {
  // With no repository, git runs none of the programs that one can name for ssh, credentials or upload-pack.
  GIT_DIR: devNull,
  GIT_ALLOW_PROTOCOL: 'file:git:http:https:ssh',
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
};
const PROXY_VARIABLE = /_proxy$/i;
/** Where CI systems put their token. */
const AUTHORIZATION_KEYS = String.raw`^http\.(.+\.)?extraheader$`;

export interface RemoteTip {
  /** With no credentials. */
  url: string;
  /** The commit that the branch or tag is at. Null if the remote has neither. */
  tip: string | null;
}

interface RemoteLimits {
  maxBytes: number;
  signal: AbortSignal;
}

/** Asks the remote itself about `origin/main` or the like. It rejects with a `ReadFailure`. */
export async function findRemoteTip(folder: string, remoteRef: string, limits: RemoteLimits): Promise<RemoteTip> {
  const remotes = (await queryGit(folder, ['remote'])) ?? [];
  // A remote's name may hold a slash too. Of sorted names, the last that fits is the longest.
  const remote = remotes.findLast((name) => remoteRef.startsWith(`${name}/`));
  const [url] = (remote && (await queryGit(folder, ['remote', 'get-url', '--', remote]))) || [];
  if (remote === undefined || url === undefined) {
    throw new ReadFailure('unreachable', `The repository has no remote for ${remoteRef}.`);
  }

  const name = remoteRef.slice(remote.length + 1);
  const refs = name.startsWith('refs/') ? [name] : [`refs/heads/${name}`, `refs/tags/${name}`];
  // An annotated tag's commit is listed under its name and `^{}`.
  const candidates = refs.flatMap((ref) => [`${ref}^{}`, ref]);
  const tips = await listRemote(folder, url, candidates, limits);
  const [tip = null] = candidates.flatMap((ref) => tips.get(ref) ?? []);
  return { url: withoutCredentials(url), tip };
}

async function listRemote(
  folder: string,
  url: string,
  refs: string[],
  { maxBytes, signal }: RemoteLimits,
): Promise<Map<string, string>> {
  const [root = folder] = (await queryGit(folder, ['rev-parse', '--show-toplevel'])) ?? [];
  const inherited = Object.entries(gitEnvironment(await readAuthorization(folder)));
  signal.throwIfAborted();
  const git = spawn('git', [...SAFE_OPTIONS, '-C', root, 'ls-remote', '--', url, ...refs], {
    env: { ...Object.fromEntries(inherited.filter(([name]) => !PROXY_VARIABLE.test(name))), ...ONLINE },
    stdio: ['ignore', 'pipe', 'pipe'],
    // In a session of its own, ssh has no terminal to ask on, and git can be ended together with its helpers.
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  const end = (): unknown => attempt(() => process.kill(-Number(git.pid), 'SIGKILL')) ?? git.kill('SIGKILL');
  signal.addEventListener('abort', end);

  const ending = Promise.all([once(git, 'close'), readUpTo(git.stdout, maxBytes), readUpTo(git.stderr, maxBytes)]);
  const [[status], listing, complaint] = await ending.catch((error: unknown) => {
    end();
    throw error;
  });
  if (status !== 0) {
    const [cause] = complaint.toString().trim().split(/\r?\n/);
    throw new ReadFailure('unreachable', `Git cannot ask ${withoutCredentials(url)}: ${cause}`);
  }
  return new Map([...listing.toString().matchAll(/^(\w+)\t(.+)$/gm)].map(([, tip = '', ref = '']) => [ref, tip]));
}

async function readAuthorization(folder: string): Promise<GitSetting[]> {
  const lines = (await queryGit(folder, ['config', '--local', '--includes', '--get-regexp', AUTHORIZATION_KEYS])) ?? [];
  return lines.map((line) => {
    const [key = '', ...value] = line.split(' ');
    return [key, value.join(' ')];
  });
}
