import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findCheck } from '../../src/app/ledger/check.ts';
import { type RecordedRun, readRun } from '../../src/app/ledger/recorded-run.ts';
import { recordRunEnd, recordRunStart } from '../../src/app/ledger/runs.ts';
import { currentSupervisor } from '../../src/app/ledger/supervisor.ts';
import { digestTree } from '../../src/git/tree-digest.ts';
import type { Ledger } from '../../src/ledger/types.ts';
import type { Command } from '../../src/model/run.ts';
import { createRepository } from '../support/repository.ts';
import { scratchFolder, writeFile } from '../support/scratch.ts';
import { createLedger, runReport } from './support.ts';

const read = (ledger: Ledger): Promise<RecordedRun | undefined> => readRun(ledger, runReport({}).id, digestTree);

test('a run reads as running, then as it ended, and its verdict outlives erasure', async () => {
  const { ledger } = await createLedger();
  const report = runReport({ outcome: 'timeout', reason: 'deadline', partial: true, stdout: 'batch 3 of 5' });
  await recordRunStart(ledger, report);
  expect(await read(ledger)).toMatchObject({ state: 'running', outcome: null, command: ['true'] });
  await recordRunEnd(ledger, report);
  expect(await read(ledger)).toMatchObject({ state: 'ended', entries: [1, 2], erased: false, report });
  await ledger.erase({ subject: report.id });
  expect(await read(ledger)).toMatchObject({ outcome: 'timeout', partial: true, erased: true, command: undefined });
});

test('an end whose start was never recorded still reads', async () => {
  const { ledger } = await createLedger();
  await recordRunEnd(ledger, runReport({}));
  expect(await read(ledger)).toMatchObject({ state: 'ended', outcome: 'success', command: ['true'] });
});

test.each([
  [{ started: 'an earlier process with this pid' }, { state: 'abandoned', reason: 'supervisor_died' }],
  [{ host: 'another' }, { state: 'elsewhere', reason: null }],
])('a start whose supervisor is %j is unknown', async (difference, expected) => {
  const { ledger } = await createLedger();
  const { id, startedAt } = runReport({});
  const facts = { startedAt, supervisor: { ...currentSupervisor(), ...difference } };
  await ledger.append({ type: 'run.started', subject: id, facts });
  expect(await read(ledger)).toMatchObject({ outcome: 'unknown', ...expected });
});

test.each<[Command, Command]>([
  [
    ['deploy', '--token', 'x', 'prod'],
    ['deploy', '--token', '[secret]', 'prod'],
  ],
  [
    ['deploy', '--password=two words'],
    ['deploy', '--password=[secret]'],
  ],
  [
    ['env', 'DB_PASS=two words', 'psql'],
    ['env', 'DB_PASS=[secret]', 'psql'],
  ],
  [
    ['curl', '-u', 'ann:hunter2'],
    ['curl', '-u', 'ann:[secret]'],
  ],
  [
    ['mysql', '-h', 'db', '-phunter2'],
    ['mysql', '-h', 'db', '-p[secret]'],
  ],
  [
    ['login', '--token', '--verbose', '--max-tokens', '5'],
    ['login', '--token', '--verbose', '--max-tokens', '5'],
  ],
  [{ shell: 'deploy --token hunter2' }, { shell: 'deploy --token [secret]' }],
])('%j is stored as %j', async (command, masked) => {
  const { ledger } = await createLedger();
  await recordRunStart(ledger, runReport({ command }));
  expect((await read(ledger))?.command).toEqual(masked);
});

test('no secret reaches the file, wherever the report repeats it', async () => {
  const { ledger, file } = await createLedger();
  const token = `ghp_${'a1'.repeat(15)}`;
  const report = runReport({
    command: ['deploy', '--password', 'correct horse'],
    stdout: 'using correct horse',
    masked: [{ command: `push ${token}`, exitCode: 1 }],
  });
  await recordRunStart(ledger, report);
  await recordRunEnd(ledger, report);
  const bytes = readFileSync(file);
  expect([token, 'horse', 'using [secret]'].filter((text) => bytes.includes(text))).toEqual(['using [secret]']);
});

test.each<[Command, unknown]>([
  [['npx', 'vitest', 'run'], { kinds: ['tests'], folder: '/shop' }],
  [['bash', '-c', 'npm test | tail'], { kinds: ['tests'], folder: '/shop' }],
  [{ shell: 'cd api && npm run lint && npm test' }, { kinds: ['lint', 'tests'], folder: '/shop/api' }],
  [['echo', "'; npm test"], undefined],
])('%j checks %j', (command, check) => {
  expect(findCheck(command, '/shop')).toEqual(check);
});

test('a check is current until the tree changes, also with the ledger inside the repository', async () => {
  const { folder } = createRepository();
  const { ledger } = await createLedger(0, { home: join(folder, 'state') });
  const source = writeFile(join(folder, 'a.ts'), 'one');
  const report = runReport({ command: ['npm', 'test'], cwd: folder });
  await recordRunStart(ledger, report);
  await recordRunEnd(ledger, report);
  expect((await read(ledger))?.check).toEqual({ kinds: ['tests'], freshness: 'current' });
  writeFile(source, 'two');
  expect((await read(ledger))?.check?.freshness).toBe('stale');
  writeFile(source, 'one');
  expect((await read(ledger))?.check?.freshness).toBe('current');
});

test('a file written while the check ran is told from a later edit', async () => {
  const { folder } = createRepository();
  const { ledger } = await createLedger();
  const report = runReport({ command: ['npm', 'test'], cwd: folder });
  await recordRunStart(ledger, report);
  writeFile(join(folder, 'junit.xml'), '<testsuites/>');
  await recordRunEnd(ledger, report);
  expect((await read(ledger))?.check?.freshness).toBe('changed_during_run');
  writeFile(join(folder, 'a.ts'), 'one');
  expect((await read(ledger))?.check?.freshness).toBe('stale');
});

test('outside git, nothing is known of freshness', async () => {
  const { ledger } = await createLedger();
  await recordRunStart(ledger, runReport({ command: ['npm', 'test'], cwd: scratchFolder() }));
  expect((await read(ledger))?.check?.freshness).toBe('unknown');
});
