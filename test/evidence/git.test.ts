import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { createRepository } from '../support/repository.ts';
import { scratchFolder, setModified, writeFile } from '../support/scratch.ts';
import { actuals, look, serve, setEnvironment, statuses } from './support.ts';

beforeEach(() => setEnvironment({ HOME: scratchFolder(), XDG_CONFIG_HOME: '' }));

function pushedRepository() {
  const repository = createRepository();
  writeFile(join(repository.folder, 'a.txt'), 'a');
  repository.git('add', '.');
  const first = repository.commit('first');
  repository.git('push', 'origin', 'main');
  return { ...repository, first, check: (keys: object) => look({ git: '.', ...keys }, { folder: repository.folder }) };
}

test('a clean, pushed commit passes, and is the version', async () => {
  const { check, first, git } = pushedRepository();
  const result = await check({ commit: first, clean: true, pushed: 'origin/main' });
  expect(statuses(result)).toEqual(['passed', 'passed', 'passed']);
  expect(result.observation.version).toBe(git('rev-parse', 'HEAD'));
  expect(statuses(await check({ commit: 'deadbeef', pushed: 'origin/main' }))).toEqual(['failed', 'failed']);
});

test('outside a repository nothing is known', async () => {
  expect(statuses(await look({ git: scratchFolder(), clean: true }))).toEqual(['unknown']);
});

test('lists changes, whatever the repository would rather hide', async () => {
  const { check, folder, git } = pushedRepository();
  git('config', 'status.showUntrackedFiles', 'no');
  writeFile(join(folder, 'a.txt'), 'changed');
  writeFile(join(folder, 'b.txt'), 'new');
  expect(actuals(await check({ clean: true }))).toEqual(['2 uncommitted: M a.txt, ?? b.txt']);
});

test('sees a change inside a submodule', async () => {
  const { check, folder, git, commit } = pushedRepository();
  git('-c', 'protocol.file.allow=always', 'submodule', 'add', pushedRepository().remote, 'inner');
  commit('add');
  expect(actuals(await check({ clean: true }))).toEqual(['clean']);
  writeFile(join(folder, 'inner', 'a.txt'), 'changed');
  expect(actuals(await check({ clean: true }))).toEqual(['1 uncommitted: m inner']);
});

test('believes the remote, not the tracking ref', async () => {
  const { check, commit, git } = pushedRepository();
  commit('never pushed');
  git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  const result = await check({ pushed: 'origin/main' });
  expect(result.comparisons).toMatchObject([{ status: 'failed', actual: expect.stringMatching(/^at \w+, without/) }]);
  expect(actuals(await check({ pushed: 'origin/ain' }))).toEqual(['the remote has no such branch or tag']);
  expect(actuals(await check({ pushed: 'other/main' }))).toEqual(['The repository has no remote for other/main.']);
});

test('a descendant holds the commit, if it is known here', async () => {
  const { check, commit, git, first, remote } = pushedRepository();
  commit('second');
  git('tag', '-a', 'v1', '-m', 'v1');
  git('push', 'origin', 'main', 'v1');
  expect(statuses(await check({ commit: first, pushed: 'origin/main' }))).toEqual(['passed', 'passed']);
  expect(statuses(await check({ pushed: 'origin/v1' }))).toEqual(['passed']);

  git(
    '-C',
    remote,
    'update-ref',
    'HEAD',
    git('-C', remote, 'commit-tree', 'HEAD^{tree}', '-p', 'HEAD', '-m', 'theirs'),
  );
  expect((await check({ pushed: 'origin/main' })).observation.failure?.explanation).toContain('Run git fetch');
  git('fetch');
  expect(statuses(await check({ pushed: 'origin/main' }))).toEqual(['passed']);
});

test('runs no program that the repository names', async () => {
  const { check, folder, git } = pushedRepository();
  const marker = join(scratchFolder(), 'ran');
  const keys = ['core.fsmonitor', 'filter.a=b.clean', 'filter.a=b.process', 'remote.origin.uploadpack'];
  for (const key of keys) git('config', key, `touch ${marker}; false`);
  git('config', 'filter.a=b.required', 'true');
  writeFile(join(folder, '.git/info/attributes'), '* filter=a=b');
  setModified(join(folder, 'a.txt'), '2020-01-01');
  expect(statuses(await check({ clean: true, pushed: 'origin/main' }))).toEqual(['passed', 'passed']);

  git('config', 'protocol.ext.allow', 'always');
  git('remote', 'set-url', 'origin', `ext::touch ${marker}`);
  expect(actuals(await check({ pushed: 'origin/main' }))[0]).toContain("transport 'ext' not allowed");
  expect(existsSync(marker)).toBe(false);
});

test("sends CI's token, and never asks for a password", async () => {
  const { check, git } = pushedRepository();
  const marker = join(scratchFolder(), 'ran');
  const tokens: unknown[] = [];
  const url = await serve(({ headers }, response) => {
    tokens.push(headers['x-token']);
    response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
  });
  git('remote', 'set-url', 'origin', `${url}/a.git`);
  git('config', `http.${url}/.extraheader`, 'X-Token: of ci');
  git('config', 'credential.helper', `!touch ${marker}`);
  expect(actuals(await check({ pushed: 'origin/main' }))[0]).toContain('terminal prompts disabled');
  expect([tokens[0], existsSync(marker)]).toEqual(['of ci', false]);
});

test('a silent remote is hung up on, and its password is not shown', async () => {
  const { check, git } = pushedRepository();
  let closed: Promise<unknown> | undefined;
  const url = await serve((_, response) => {
    closed = once(response, 'close');
  });
  git('remote', 'set-url', 'origin', url.replace('//', '//me:hunter2@'));
  const result = await check({ pushed: 'origin/main', timeout: '2s' });
  expect(result.observation.failure?.reason).toBe('timeout');
  expect(JSON.stringify(result)).not.toContain('hunter2');
  await closed;
});
