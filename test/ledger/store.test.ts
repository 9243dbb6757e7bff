import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openLedger } from '../../src/app/ledger/open.ts';
import { Connection } from '../../src/ledger/sqlite/connection.ts';
import { prepareSchema } from '../../src/ledger/sqlite/schema.ts';
import type { LedgerQuery } from '../../src/ledger/types.ts';
import { canonicalJson } from '../../src/signing/canonical.ts';
import { openDatabase } from '../../src/sqlite/driver.ts';
import { scratchFolder } from '../support/scratch.ts';
import { addNote, collect, createLedger, runSql } from './support.ts';

test('canonical JSON sorts keys by code unit, numeric ones too', () => {
  const value = { b: [1e21, -0, 0.5], a: { 9: null, 10: 'é\n' }, '\u{1f600}': 1, '\ufb33': 2 };
  expect(canonicalJson(value)).toBe('{"a":{"10":"é\\n","9":null},"b":[1e+21,0,0.5],"\u{1f600}":1,"\ufb33":2}');
});

test('awkward JSON reads back as it was acknowledged', async () => {
  const { ledger } = await createLedger();
  const payload = { text: 'nul \0, half \ud83d', gone: undefined, when: new Date(0), odd: Number.NaN };
  const appended = await ledger.append({ type: 'note', subject: 'a', facts: { gone: undefined }, payload });
  expect(appended.payload).toEqual({ text: payload.text, when: '1970-01-01T00:00:00.000Z', odd: null });
  expect(await collect(ledger.entries())).toEqual([appended]);
});

test('entries are found by subject or its start, in either order', async () => {
  const { ledger } = await createLedger(11);
  const find = async (query: LedgerQuery): Promise<number[]> =>
    (await collect(ledger.entries(query))).map(({ sequence }) => sequence);
  expect(await find({ subject: 'note-1' })).toEqual([1]);
  expect(await find({ subjectPrefix: 'note-1', newestFirst: true })).toEqual([11, 10, 1]);
});

test('entries are found by type, by fact and as the latest of their subject', async () => {
  const { ledger } = await createLedger();
  await ledger.append({ type: 'opened', subject: 'a', facts: { about: 'x' } });
  await ledger.append({ type: 'opened', subject: 'b', facts: { about: 'y' } });
  await ledger.append({ type: 'closed', subject: 'a', facts: { about: 'x' } });
  const find = async (query: LedgerQuery) => (await collect(ledger.entries(query))).map(({ sequence }) => sequence);
  expect(await find({ type: 'opened' })).toEqual([1, 2]);
  expect(await find({ facts: { about: 'x' } })).toEqual([1, 3]);
  expect(await find({ type: 'opened', latestOfSubject: true })).toEqual([2]);
  expect(await find({ newestFirst: true, limit: 2 })).toEqual([3, 2]);
});

test('of writers that expect the same latest entry, one wins', async () => {
  const { ledger, home } = await createLedger(2);
  const { ledger: other } = await createLedger(0, { home });
  const entry = { type: 'note', subject: 'note-1', facts: {} };
  const results = await Promise.allSettled([ledger, other].map((writer) => writer.append(entry, { after: 1 })));
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  await expect(ledger.append(entry, { after: null })).rejects.toMatchObject({ code: 'conflict' });
  await expect(ledger.append({ ...entry, subject: 'new' }, { after: null })).resolves.toMatchObject({ sequence: 4 });
});

test.each([
  { type: 'ledger.erased', subject: 'ledger' },
  { type: 'note', subject: 'a\0b' },
  { type: '', subject: 'a' },
])('%j is refused', async (names) => {
  const { ledger } = await createLedger();
  await expect(ledger.append({ ...names, facts: {} })).rejects.toMatchObject({ code: 'bad_usage' });
});

test.skipIf(process.platform === 'win32')('only the owner can read any of its files', async () => {
  const { folder } = await createLedger(1);
  const modes = readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777);
  expect(new Set(modes)).toEqual(new Set([0o600]));
  expect(statSync(folder).mode & 0o777).toBe(0o700);
});

test.each([
  `UPDATE entries SET type = 'x'`,
  'DELETE FROM entries',
  'REPLACE INTO entries SELECT * FROM entries',
  `UPDATE payloads SET salt = ''`,
])('the database itself refuses: %s', async (sql) => {
  const { file } = await createLedger(1);
  expect(() => runSql(file, sql)).toThrow('the ledger is append-only');
});

test('it waits for a lock without blocking the event loop, and holds none afterwards', async () => {
  const { ledger, file } = await createLedger(1);
  const other = openDatabase(file);
  onTestFinished(() => other.close());
  other.exec('BEGIN EXCLUSIVE');
  setTimeout(() => other.exec('COMMIT'), 60);
  const [appended, read] = await Promise.all([addNote(ledger, 'late'), collect(ledger.entries({ subject: 'note-1' }))]);
  expect([appended.sequence, read.length]).toEqual([2, 1]);
  expect(() => other.exec('BEGIN EXCLUSIVE; COMMIT')).not.toThrow();
});

test('a newer format is refused and left untouched, also by a ledger that was open before', async () => {
  const { ledger, home, file } = await createLedger(1);
  runSql(file, 'PRAGMA user_version = 2');
  const before = readFileSync(file);
  const message = `The ledger ${file} has format 2, and this saydid reads up to 1. Upgrade saydid.`;
  await expect(openLedger({ home })).rejects.toThrow(message);
  await expect(addNote(ledger, 'a')).rejects.toThrow(message);
  expect(readFileSync(file).equals(before)).toBe(true);
});

test('migrations run once each, and one that fails changes nothing', async () => {
  const connection = new Connection(join(scratchFolder(), 'test.db'));
  onTestFinished(() => connection.close());
  const [create, insert] = ['CREATE TABLE t (a)', 'INSERT INTO t VALUES (1)'];
  await prepareSchema(connection, [create]);
  await expect(prepareSchema(connection, [create, insert, 'NONSENSE'])).rejects.toThrow();
  await prepareSchema(connection, [create, insert]);
  await prepareSchema(connection, [create, insert]);
  expect(connection.all('SELECT a FROM t')).toEqual([{ a: 1 }]);
});

test('a closed ledger says so', async () => {
  const { ledger } = await createLedger();
  await ledger.close();
  await expect(addNote(ledger, 'a')).rejects.toThrow('has been closed');
});
