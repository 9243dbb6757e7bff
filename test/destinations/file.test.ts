import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  chownSync,
  linkSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { readDestination } from '../../src/app/publish/destination.ts';
import { publish } from '../../src/app/publish/publish.ts';
import { fileDestination } from '../../src/destinations/file.ts';
import { createSite, entryTypes, NEW, OLD, OTHER, publishAround, read } from '../publish/support.ts';
import { writeFile } from '../support/scratch.ts';

const isRoot = process.getuid?.() === 0;

test('a replaced file keeps its mode, and nothing is left beside it', async () => {
  const { project, file } = await createSite();
  chmodSync(file, 0o640);
  await publish(project, 'page', NEW);
  expect(statSync(file).mode & 0o777).toBe(0o640);
  expect(readdirSync(dirname(file))).toEqual(['page.xml']);
});

test.runIf(isRoot)('a replaced file keeps its owner', async () => {
  const { project, file } = await createSite();
  chownSync(file, 1234, 5678);
  await publish(project, 'page', NEW);
  expect(statSync(file)).toMatchObject({ uid: 1234, gid: 5678 });
});

test('a new file gets its folders, the usual mode and one name', async () => {
  const { project, folder, file } = await createSite({ publish: { file: 'a/b/new.xml' } });
  expect(await publish(project, 'page', NEW)).toMatchObject({ previousSha256: null, previousLastModified: null });
  expect(read(join(folder, 'a/b/new.xml'))).toBe(NEW);
  expect(statSync(join(folder, 'a/b/new.xml'))).toMatchObject({ mode: statSync(file).mode, nlink: 1 });
});

test('a hard link is not written through', async () => {
  const { project, folder, file } = await createSite();
  linkSync(file, join(folder, 'twin'));
  await publish(project, 'page', NEW);
  expect([read(file), read(join(folder, 'twin'))]).toEqual([NEW, OLD]);
});

test.each(['site/page.xml', 'site'])('a symlink at %s is refused, with the real path', async (name) => {
  const { project, folder, file } = await createSite();
  renameSync(join(folder, name), join(folder, 'moved'));
  symlinkSync(join(folder, 'moved'), join(folder, name));
  expect(await publish(project, 'page', NEW)).toMatchObject({
    reason: 'destination_out_of_scope',
    explanation: expect.stringContaining(`write the real path in the config: ${join(folder, 'moved')}`),
  });
  expect(read(file)).toBe(OLD);
});

test('a dangling symlink is refused, and its end is not created', async () => {
  const { project, folder, file } = await createSite();
  rmSync(file);
  symlinkSync(join(folder, 'elsewhere'), file);
  expect(await publish(project, 'page', NEW)).toMatchObject({ reason: 'destination_out_of_scope' });
  expect(readdirSync(folder)).not.toContain('elsewhere');
});

test('a symlink that appears after the baseline is refused too', async () => {
  const site = await createSite();
  const elsewhere = writeFile(join(site.folder, 'elsewhere', 'page.xml'), OLD);
  const result = await publishAround(site, NEW, (write) => {
    rmSync(dirname(site.file), { recursive: true });
    symlinkSync(dirname(elsewhere), dirname(site.file));
    return write();
  });
  expect(result).toMatchObject({ reason: 'destination_out_of_scope' });
  expect([read(elsewhere), readdirSync(dirname(elsewhere))]).toEqual([OLD, ['page.xml']]);
});

test("someone else's change after the baseline is left alone", async () => {
  const site = await createSite();
  const result = await publishAround(site, NEW, (write) => {
    writeFileSync(site.file, OTHER);
    return write();
  });
  expect(result).toMatchObject({ reason: 'changed_meanwhile' });
  expect([read(site.file), readdirSync(dirname(site.file))]).toEqual([OTHER, ['page.xml']]);
  expect(await entryTypes(site.project)).toEqual(['publish.started', 'publish.failed']);
});

test('a new file is not put over one that appeared after the last look', async () => {
  const { project, target, file } = await createSite();
  rmSync(file);
  const baseline = await readDestination(target, project.config);
  const lookAndLose = async () => {
    writeFileSync(file, OTHER);
    return baseline;
  };
  const order = { attemptId: '1', publishId: '', target: '', content: Buffer.from(NEW), sha256: '', baseline };
  expect(await fileDestination(file, lookAndLose, 1000).write(order)).toMatchObject({ reason: 'changed_meanwhile' });
  expect(read(file)).toBe(OTHER);
});

test.each([
  ['a folder', (path: string) => mkdirSync(path)],
  ['a pipe', (path: string) => execFileSync('mkfifo', [path])],
  ['a file over maxBytes', (path: string) => writeFileSync(path, 'x'.repeat(1001))],
])('%s at the destination is an unreadable baseline', async (_, create) => {
  const { project, file } = await createSite({ maxBytes: 1000 });
  rmSync(file);
  create(file);
  expect(await publish(project, 'page', NEW)).toMatchObject({ reason: 'baseline_unreadable' });
});

test('a folder that cannot be written to fails the write, and the key can try again', async () => {
  const { project, file, folder, home } = await createSite();
  // Root can write anywhere, so the test becomes a user who owns all but that folder.
  if (isRoot) execFileSync('chown', ['-R', 'nobody', folder, home]);
  chmodSync(dirname(file), 0o555);
  if (isRoot) process.seteuid?.('nobody');
  const result = await publish(project, 'page', NEW, { key: 'job' }).finally(() => isRoot && process.seteuid?.(0));
  chmodSync(dirname(file), 0o755);
  expect(result).toMatchObject({ reason: 'write_failed', explanation: expect.stringContaining('EACCES') });
  expect(await publish(project, 'page', NEW, { key: 'job' })).toMatchObject({ changed: true });
});
