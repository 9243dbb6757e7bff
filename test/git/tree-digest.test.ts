import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { digestTree } from '../../src/git/tree-digest.ts';
import { createRepository, type Repository } from '../support/repository.ts';
import { scratchFolder, setModified, writeFile } from '../support/scratch.ts';

const LONG_AGO = '2020-01-01';
const DIGEST = /^[0-9a-f]{64}$/;

function project(files: Record<string, string> = {}): Repository {
  const repository = createRepository();
  for (const [name, content] of Object.entries({ 'src/a.ts': 'one\n', '.gitignore': 'dist\n', ...files })) {
    setModified(writeFile(join(repository.folder, name), content), LONG_AGO);
  }
  return repository;
}

function commitAll({ git, commit }: Repository): void {
  git('add', '.');
  commit('All');
}

test('the same content has the same digest, untracked or committed, from any folder', async () => {
  const repository = project({
    'é "odd"\nname': 'x',
    'large.bin': 'x'.repeat(300_000),
    '.gitattributes': '*.txt text\n',
    'windows.txt': 'a\r\nb\r\n',
  });
  const untracked = await digestTree(repository.folder);
  commitAll(repository);
  expect(untracked).toMatch(DIGEST);
  expect(await digestTree(join(repository.folder, 'src'))).toBe(untracked);
});

test.each<[string, (folder: string) => void]>([
  ['an edit', (folder) => writeFile(join(folder, 'src/a.ts'), 'other\n')],
  ['an edit that keeps size and time', (folder) => setModified(writeFile(join(folder, 'src/a.ts'), 'two\n'), LONG_AGO)],
  ['a new file', (folder) => writeFile(join(folder, 'b.ts'), '')],
  ['a name that is not UTF-8', (folder) => writeFileSync(Buffer.from(`${folder}/\xff`, 'latin1'), '')],
  ['a deletion', (folder) => rmSync(join(folder, 'src/a.ts'))],
  ['a rename', (folder) => renameSync(join(folder, 'src/a.ts'), join(folder, 'src/b.ts'))],
  ['an executable bit', (folder) => chmodSync(join(folder, 'src/a.ts'), 0o755)],
  ['a link', (folder) => symlinkSync('nowhere', join(folder, 'link'))],
])('%s changes it, and committing that does not', async (_name, change) => {
  const repository = project();
  commitAll(repository);
  const before = await digestTree(repository.folder);
  change(repository.folder);
  const after = await digestTree(repository.folder);
  commitAll(repository);
  expect(after).toMatch(DIGEST);
  expect(after).not.toBe(before);
  expect(await digestTree(repository.folder)).toBe(after);
});

test('ignored files and a touch change nothing', async () => {
  const repository = project();
  commitAll(repository);
  const before = await digestTree(repository.folder);
  writeFile(join(repository.folder, 'dist/a.js'), 'built');
  setModified(join(repository.folder, 'src/a.ts'), Date.now());
  expect(await digestTree(repository.folder)).toBe(before);
});

test('an edit inside a nested repository changes it', async () => {
  const { folder, git } = project();
  mkdirSync(join(folder, 'vendor'));
  git('init', 'vendor');
  const before = await digestTree(folder);
  writeFile(join(folder, 'vendor/lib.c'), 'int x;');
  expect(await digestTree(folder)).toMatch(DIGEST);
  expect(await digestTree(folder)).not.toBe(before);
});

test('it runs no filter or monitor, and leaves the index and the objects alone', async () => {
  const repository = project({ '.gitattributes': '*.ts filter=mark\n' });
  const { folder, git } = repository;
  commitAll(repository);
  const marker = join(scratchFolder(), 'ran');
  git('config', 'filter.mark.clean', `touch ${marker}; cat`);
  git('config', 'core.fsmonitor', `touch ${marker}`);
  writeFile(join(folder, 'src/a.ts'), 'two\n');
  const state = (): string[] => [readFileSync(join(folder, '.git/index'), 'hex'), git('count-objects')];
  const before = state();
  expect(await digestTree(folder)).toMatch(DIGEST);
  expect(existsSync(marker)).toBe(false);
  expect(state()).toEqual(before);
});

test('a clean tree is digested without reading a file, and there is no digest beyond a limit', async () => {
  const repository = project();
  const noReading = { files: 10, bytes: 0 };
  expect(await digestTree(repository.folder, noReading)).toBeUndefined();
  commitAll(repository);
  expect(await digestTree(repository.folder, noReading)).toMatch(DIGEST);
  expect(await digestTree(repository.folder, { files: 1, bytes: 100 })).toBeUndefined();
});

test('there is no digest outside a repository', async () => {
  expect(await digestTree(scratchFolder())).toBeUndefined();
});
