import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readCopy } from '../../src/evidence/copy.ts';
import { readFile } from '../../src/evidence/file.ts';
import { sha256 } from '../../src/signing/keys.ts';
import { scratchFolder, setModified, writeFile } from '../support/scratch.ts';
import { actuals, LIMITS, look, statuses } from './support.ts';

test('binds a file to its digest and time, and reads values inside it', async () => {
  const folder = scratchFolder();
  const path = writeFile(join(folder, 'results.json'), '{"successes":0}');
  setModified(path, '2020-03-03T14:02:00Z');
  const result = await look({ file: 'results.json', maxAge: '1h', json: { '/successes': { min: 1 } } }, { folder });
  expect(statuses(result)).toEqual(['passed', 'failed', 'failed']);
  expect(result.comparisons[2]).toMatchObject({ name: 'results.json /successes', expected: 'at least 1', actual: '0' });
  expect(result.observation).toMatchObject({
    kind: 'file',
    resource: 'results.json',
    sha256: sha256('{"successes":0}'),
    excerpt: '{"successes":0}',
    values: { path, bytes: 15, lastModified: '2020-03-03T14:02:00.000Z' },
  });
});

test.each(['missing', 'dangling', 'plain/below'])('%s is an answer: it does not exist', async (file) => {
  const folder = scratchFolder();
  writeFile(join(folder, 'plain'), '');
  symlinkSync('missing', join(folder, 'dangling'));
  expect(statuses(await look({ file, lacks: 'TODO' }, { folder }))).toEqual(['failed', 'failed']);
  expect(statuses(await look({ file, exists: false }, { folder }))).toEqual(['passed']);
  const { observation } = await readCopy({ file: join(folder, file) }, LIMITS);
  expect([observation.sha256, observation.failure]).toEqual([null, undefined]);
});

test('an empty file exists', async () => {
  const file = writeFile(join(scratchFolder(), 'empty'), '');
  const result = await look({ file, exists: false });
  expect([actuals(result), statuses(result), result.observation.sha256]).toEqual([['exists'], ['failed'], sha256('')]);
});

test.each(['fifo', '.', '/dev/zero'])('%s is refused unread', async (file) => {
  const folder = scratchFolder();
  execFileSync('mkfifo', [join(folder, 'fifo')]);
  const result = await look({ file, exists: false }, { folder });
  expect(result.observation.failure?.explanation).toMatch(/not a file/);
  expect(statuses(result)).toEqual(['unknown']);
});

test('a file over the limit can exist, but its content is unknown', async () => {
  const file = writeFile(join(scratchFolder(), 'large'), 'x'.repeat(11));
  expect(statuses(await look({ file, maxBytes: 10, maxAge: '1h' }))).toEqual(['passed', 'passed']);
  expect(statuses(await look({ file, maxBytes: 11, contains: 'x' }))).toEqual(['passed', 'passed']);
  expect((await look({ file, maxBytes: 10, contains: 'x' })).observation.failure?.reason).toBe('too_large');
  expect((await readCopy({ file }, { ...LIMITS, maxBytes: 10 })).observation.failure?.reason).toBe('too_large');
});

test.runIf(process.platform === 'linux')('the limit holds for a file that outgrows its stated size', async () => {
  const result = await look({ file: '/proc/self/status', maxBytes: 10, contains: 'Name' });
  expect(result.observation.failure?.reason).toBe('too_large');
});

test('the excerpt holds no secret', async () => {
  const file = writeFile(join(scratchFolder(), '.env'), 'API_TOKEN=abcdef123456');
  expect((await look({ file })).observation.excerpt).toBe('API_TOKEN=[secret]');
});

test('a deadline that passes before the file is open is a failure, not a crash', async () => {
  const path = writeFile(join(scratchFolder(), 'a.txt'), 'a');
  const bounds = { timeoutMs: 1, maxBytes: 10, signal: AbortSignal.abort(new Error('late')) };
  await expect(readFile(path, bounds)).rejects.toThrow('late');
});
