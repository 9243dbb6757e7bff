import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { ArtifactCheck } from '../../../src/model/run.ts';
import { watchArtifacts } from '../../../src/run/artifacts/watch.ts';
import { scratchFolder, writeFile } from '../../support/scratch.ts';

test.for<[before: string, run: string, ArtifactCheck['state'], explanation: string]>([
  [':', 'echo a >out', 'ok', 'was written by this run.'],
  ['echo a >out', 'echo a >out', 'ok', 'was written by this run.'],
  ['echo a >out', 'cp -p out new; mv new out', 'ok', 'was written by this run.'],
  ['echo a >source; cp -p source out', 'cp -p source out', 'ok', 'was written by this run.'],
  ['ln -s real out', 'echo a >real', 'ok', 'was written by this run.'],
  [':', 'echo "[INFO] {" >out', 'ok', 'was written by this run.'],
  ['echo a >out', 'cat out', 'unchanged', 'is there from before: this run did not write it.'],
  ['echo a >out', 'chmod +x out', 'unchanged', 'is there from before: this run did not write it.'],
  ['echo a >out', ': >out', 'empty', 'is empty.'],
  [':', ': | gzip >out', 'empty', 'is an archive of nothing.'],
  ['echo a >out', 'rm out', 'missing', 'does not exist.'],
  [':', 'ln -s nowhere out', 'missing', 'does not exist.'],
  [':', 'mkfifo out', 'missing', 'is a FIFO, not a file.'],
  [':', 'ln -s /dev/zero out', 'missing', 'is a device, not a file.'],
  [':', 'mkdir -p out/deep', 'empty', 'is a folder with no files.'],
  ['mkdir -p out/deep; echo a >out/deep/a', 'echo a >out/deep/a', 'ok', 'is a folder that this run wrote to.'],
  ['mkdir out; echo a >out/a; ln -s . out/loop', ':', 'unchanged', 'is there from before: this run did not write it.'],
])('after `%s`, a run of `%s` is %s', async ([before, run, state, explanation]) => {
  const cwd = scratchFolder();
  const path = join(cwd, 'out');
  execFileSync('sh', ['-c', before], { cwd });
  const check = watchArtifacts([path]);
  execFileSync('sh', ['-c', run], { cwd });
  expect(await check()).toMatchObject([{ path, state, explanation: `${path} ${explanation}` }]);
});

test('reports each path in order, with its size', async () => {
  const folder = scratchFolder();
  const [whole, cut] = [join(folder, 'whole.json'), join(folder, 'cut.json')];
  const check = watchArtifacts([whole, cut]);
  writeFile(whole, '{}');
  writeFile(cut, '{"a":');
  expect(await check()).toEqual([
    { path: whole, state: 'ok', bytes: 2, explanation: `${whole} was written by this run, and is a whole JSON file.` },
    { path: cut, state: 'broken', bytes: 5, explanation: `${cut} is not a whole JSON file: it is cut short.` },
  ]);
});

test.for([
  ['out.tar', Buffer.alloc(10_240)],
  ['out.zip', Buffer.from('PK\x05\x06'.padEnd(22, '\0'))],
] as const)('%s with no members is empty', async ([name, content]) => {
  const path = join(scratchFolder(), name);
  const check = watchArtifacts([path]);
  writeFile(path, content);
  expect(await check()).toMatchObject([{ state: 'empty' }]);
});

test('a file that was not read to its end is neither ok nor broken', async () => {
  const path = join(scratchFolder(), 'out.json');
  const check = watchArtifacts([path]);
  writeFile(path, '{}');
  expect(await check(AbortSignal.abort())).toEqual([
    { path, state: 'unchecked', bytes: 2, explanation: `${path} could not be checked: the check was cancelled.` },
  ]);
});
