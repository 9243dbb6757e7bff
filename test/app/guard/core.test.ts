import { mkdirSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { deferEntry, flushEntries } from '../../../src/app/guard/deferred.ts';
import { Notes } from '../../../src/app/guard/notes.ts';
import { applyMode, deliver } from '../../../src/app/guard/replies.ts';
import type { HookEvent } from '../../../src/model/hook.ts';
import { openDatabase } from '../../../src/sqlite/driver.ts';
import { collect, createLedger } from '../../ledger/support.ts';
import { scratchFolder, setModified, writeFile } from '../../support/scratch.ts';

let home: string;
beforeEach(() => {
  home = scratchFolder();
  vi.stubEnv('SAYDID_HOME', home);
  onTestFinished(() => void vi.unstubAllEnvs());
});

const at = (type: string, reachesModel: boolean, agent?: string) =>
  ({ type, reachesModel, agent: agent && { id: agent } }) as HookEvent;

describe('a note', () => {
  test('is changed by one hook at a time', async () => {
    const notes = new Notes(home);
    const count = () =>
      notes.update('count', { value: 0 }, async (note) => {
        const { value } = note;
        await sleep(2);
        note.value = value + 1;
      });
    await Promise.all(Array.from({ length: 10 }, count));
    expect(notes.read('count')).toEqual({ value: 10 });
  });

  test('starts again if it is damaged, or its last writer was killed', async () => {
    writeFile(join(home, 'list.json'), '["cut');
    mkdirSync(join(home, 'list.json.lock'));
    setModified(join(home, 'list.json.lock'), Date.now() - 60_000);
    await new Notes(home).update<string[], number>('list', [], (list) => list.push('new'));
    expect(new Notes(home).read('list')).toEqual(['new']);
  });
});

describe('what the model cannot be told yet', () => {
  test('comes once, at the next event that reaches the same agent', async () => {
    const notes = new Notes(home);
    expect(await deliver({ context: 'a', notice: 'n' }, at('after_compaction', false), notes)).toEqual({ notice: 'n' });
    expect(await deliver({}, at('after_tool', true, 'helper'), notes)).toEqual({});
    expect(await deliver({}, at('before_compaction', true), notes)).toEqual({});
    expect(await deliver({ context: 'b' }, at('after_tool', true), notes)).toEqual({ context: 'a\nb' });
    expect(await deliver({}, at('after_tool', true), notes)).toEqual({});
  });

  test('goes along with a hold, and never causes one', async () => {
    const notes = new Notes(home);
    await deliver({ context: 'a' }, at('after_compaction', false), notes);
    expect(await deliver({}, at('stop', false), notes)).toEqual({});
    expect(await deliver({ hold: 'b' }, at('stop', false), notes)).toEqual({ hold: 'a\nb' });
  });
});

test('only the hold mode holds', () => {
  expect(applyMode({ hold: 'a' }, at('stop', false), 'hold')).toEqual({ hold: 'a' });
  expect(applyMode({ hold: 'a' }, at('stop', false), 'warn')).toEqual({ notice: 'a' });
  expect(applyMode({ hold: 'a' }, at('before_tool', true), 'warn')).toEqual({ notice: 'a', context: 'a' });
  expect(applyMode({ hold: 'a', context: 'b', notice: 'c' }, at('stop', false), 'record')).toBeUndefined();
});

describe('queued entries', () => {
  const queue = (...subjects: string[]) => {
    for (const subject of subjects)
      deferEntry({ type: 'note', subject, facts: {}, payload: { text: 'password=hunter22' } });
  };

  test('reach the ledger once, in order and masked, however many hooks flush', async () => {
    queue('a', 'b', 'c');
    await Promise.all([flushEntries(), flushEntries()]);
    const { ledger } = await createLedger(0, { home });
    expect(await collect(ledger.entries())).toMatchObject(
      ['a', 'b', 'c'].map((subject) => ({ subject, payload: { text: 'password=[secret]' } })),
    );
    expect((await ledger.verify()).ok).toBe(true);
    expect(readdirSync(join(home, 'queue'))).toEqual([]);
  });

  test('outlast a locked ledger', async () => {
    const { ledger, file } = await createLedger(0, { home });
    const other = openDatabase(file);
    other.exec('BEGIN EXCLUSIVE');
    queue('a');
    await expect(flushEntries()).rejects.toThrow('kept it locked for 500ms');
    other.exec('ROLLBACK');
    other.close();
    await flushEntries();
    expect(await collect(ledger.entries())).toHaveLength(1);
  });

  test('outlast a hook that was killed with them, and a damaged one holds up no other', async () => {
    queue('a');
    const [name = ''] = readdirSync(join(home, 'queue'));
    renameSync(join(home, 'queue', name), join(home, 'queue', `${name}.taken-1`));
    writeFile(join(home, 'queue', '1-1-1.json'), '');
    deferEntry({ type: 'note', subject: 'not a name', facts: {} });
    await flushEntries();
    const { ledger } = await createLedger(0, { home });
    expect(await collect(ledger.entries())).toMatchObject([{ subject: 'a' }]);
  });

  test('that are none create no ledger', async () => {
    await flushEntries();
    expect(readdirSync(home)).toEqual([]);
  });
});
