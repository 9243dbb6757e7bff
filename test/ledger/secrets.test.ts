import { expect, onTestFinished, test, vi } from 'vitest';
import { recordRunEnd, recordRunStart } from '../../src/app/ledger/runs.ts';
import type { RunReport } from '../../src/model/run.ts';
import { Capture } from '../../src/run/capture.ts';
import { collect, createLedger, runReport } from './support.ts';

async function stored(fields: Partial<RunReport>): Promise<Partial<RunReport>[]> {
  const { ledger } = await createLedger();
  await recordRunStart(ledger, runReport(fields));
  await recordRunEnd(ledger, runReport(fields));
  return (await collect(ledger.entries())).map(({ payload }) => payload ?? {});
}

async function storedOutput(output: string): Promise<string | undefined> {
  const capture = new Capture();
  capture.add(Buffer.from(output));
  const { text, size } = capture.read();
  const [, end] = await stored({ stdout: text, streams: { ...runReport({}).streams, stdout: size } });
  return end?.stdout;
}

test('the lines that the gap in a long output goes through are dropped, and counted', async () => {
  const line = `password=${'plum'.repeat(20_000)}`;
  expect(await storedOutput(`first\n${line}\nlast\n`)).toBe(
    `first\n[saydid: ${line.length + 2} bytes left out]\nlast\n`,
  );
});

test('a private key that began in the gap is dropped', async () => {
  const key = ['-----BEGIN', `PRIVATE KEY-----\n${'plum\n'.repeat(10_000)}-----END`, 'PRIVATE KEY-----'].join(' ');
  expect(await storedOutput(`${'ok\n'.repeat(10_000)}${key}\nlast\n`)).toMatch(/ok\n\[saydid: .*\]\nlast\n$/);
});

test.each([
  ['MY_API_TOKEN', 'plum.tree(9', '[secret]'],
  ['PGPASSWORD', 'plum tree', '[secret]'],
  ['SECRET_KEY_BASE', 'plum-tree', '[secret]'],
  ['MY_API_TOKEN', 'enabled', 'enabled'],
  ['TOKEN_FILE', 'token.txt', 'token.txt'],
  ['TOKENIZER', 'wordpiece', 'wordpiece'],
  ['OLDPWD', '/gone/folder', '/gone/folder'],
  ['APP_CREDENTIALS', process.execPath, process.execPath],
])('with %s=%s, the value is stored as %s', async (name, value, kept) => {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await stored({ command: ['echo', value], stdout: `${value}\n` })).toMatchObject([
    { command: ['echo', kept] },
    { command: ['echo', kept], stdout: `${kept}\n` },
  ]);
});
