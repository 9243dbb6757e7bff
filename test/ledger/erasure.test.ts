import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { openLedger } from '../../src/app/ledger/open.ts';
import type { Ledger } from '../../src/ledger/types.ts';
import { scratchFolder } from '../support/scratch.ts';
import { addNote, collect, createLedger, tamper } from './support.ts';

afterEach(() => vi.useRealTimers());

test('a forgotten payload and its salt are in none of the files, and the chain holds', async () => {
  const { ledger, folder } = await createLedger(20);
  const small = await addNote(ledger, 'private', 'confidential-small');
  const large = await addNote(ledger, 'private', 'confidential-large '.repeat(5000));
  for (let number = 0; number < 20; number++) await addNote(ledger, 'later', 'padding '.repeat(50));
  const traces = ['confidential', small.salt ?? '', large.salt ?? ''];
  const tracesOnDisk = (): string[] => {
    const bytes = Buffer.concat(readdirSync(folder).map((name) => readFileSync(join(folder, name))));
    return traces.filter((trace) => bytes.includes(trace));
  };
  expect(tracesOnDisk()).toEqual(traces);

  expect(await ledger.erase({ subject: 'private' })).toBe(2);

  expect(tracesOnDisk()).toEqual([]);
  expect(await ledger.verify()).toMatchObject({ ok: true, entries: 43 });
  expect(await erasures(ledger)).toEqual([{ cause: 'forget', count: 2, ranges: [[21, 22]] }]);
});

test('erasing nothing appends nothing', async () => {
  const { ledger } = await createLedger(1);
  expect(await ledger.erase({ subject: 'absent' })).toBe(0);
  expect(await erasures(ledger)).toEqual([]);
});

test('a later erasure does not cover up a payload that was removed by hand', async () => {
  const { ledger, file } = await createLedger(5);
  tamper(file, 'DELETE FROM payloads WHERE sequence = 3');
  expect(await ledger.erase({ before: new Date(Date.now() + 1000) })).toBe(4);
  expect((await ledger.verify()).problem).toMatchObject({ sequence: 3, reason: 'payload_removed' });
});

test('pruning goes on past one batch', async () => {
  const { ledger } = await createLedger(503);
  expect(await ledger.erase({ before: new Date(Date.now() + 1000) })).toBe(503);
  expect(await ledger.verify()).toMatchObject({ ok: true, entries: 505 });
});

test.each([
  { retention: '30d', kept: ['recent', 'now'] },
  { retention: '7d', kept: ['now'] },
  { retention: 'forever', kept: ['old', 'recent', 'now'] },
])('with a retention of $retention, appending leaves the payloads of $kept', async ({ retention, kept }) => {
  const { ledger } = await createLedger(0, { retention });
  for (const [subject, day] of Object.entries({ old: '2030-01-01', recent: '2030-01-20', now: '2030-02-01' })) {
    vi.setSystemTime(day);
    await addNote(ledger, subject);
  }
  const entries = await collect(ledger.entries());
  expect(entries.filter(({ payload }) => payload).map(({ subject }) => subject)).toEqual(kept);
  expect(entries[0]?.facts).toEqual({ kept: true });
  expect((await ledger.verify()).ok).toBe(true);
});

test('a retention that is no duration is refused before anything is created', async () => {
  const home = scratchFolder();
  await expect(openLedger({ home, retention: 'soon' })).rejects.toThrow('"soon" is not a retention.');
  expect(readdirSync(home)).toEqual([]);
});

async function erasures(ledger: Ledger): Promise<unknown[]> {
  return (await collect(ledger.entries({ subject: 'ledger' }))).map(({ facts }) => facts);
}
