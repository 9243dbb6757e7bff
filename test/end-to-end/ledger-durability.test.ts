import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { collect, createLedger } from '../ledger/support.ts';
import { writeFile } from '../support/scratch.ts';
import { User } from '../support/user.ts';

const WRITERS = 16;
const KILLS = 100;
const MAX_LIFE_MS = 30;

const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', '/tmp']).status === 0;

/** A program that appends until it fails, and prints each entry's hash once the ledger has acknowledged it. */
function writeAppender(user: User): string {
  const library = pathToFileURL(join(user.packageFolder, 'dist', 'index.js'));
  return writeFile(
    join(user.home, 'append.mjs'),
    `import { openLedger } from '${library}';
     try {
       const ledger = await openLedger();
       for (;;) {
         const entry = await ledger.append({ type: 'note', subject: 'a', facts: {}, payload: { text: 'x '.repeat(3000) } });
         await new Promise((written) => process.stdout.write(entry.hash + '\\n', written));
       }
     } catch (error) {
       console.error(error.code + ': ' + error.message);
     }`,
  );
}

test('16 writers, of which 100 are killed at random moments, lose no acknowledged entry', async () => {
  const user = new User();
  const appender = writeAppender(user);
  const acknowledged: string[] = [];
  const endings: string[] = [];

  const appendUntilKilled = async (): Promise<void> => {
    const env = { HOME: user.home, SAYDID_HOME: user.state };
    const child = spawn(process.execPath, [appender], { env, stdio: ['ignore', 'pipe', 'inherit'] });
    onTestFinished(() => void child.kill('SIGKILL'));
    createInterface({ input: child.stdout })
      .on('line', (hash) => acknowledged.push(hash))
      .once('line', () => setTimeout(() => child.kill('SIGKILL'), Math.random() * MAX_LIFE_MS));
    const [, signal] = await once(child, 'close');
    endings.push(signal);
  };
  let started = 0;
  const keepOneWriterGoing = async (): Promise<void> => {
    while (started++ < KILLS) await appendUntilKilled();
  };
  // The first 16 also race to create the folder, the key and the tables.
  await Promise.all(Array.from({ length: WRITERS }, keepOneWriterGoing));

  const { ledger } = await createLedger(0, { home: user.state });
  const entries = await collect(ledger.entries());
  const stored = new Set(entries.map(({ hash }) => hash));
  expect(endings).toEqual(Array(KILLS).fill('SIGKILL'));
  expect(acknowledged.filter((hash) => !stored.has(hash))).toEqual([]);
  expect(new Set(entries.map(({ keyId }) => keyId)).size).toBe(1);
  expect(await ledger.verify()).toMatchObject({ ok: true, entries: stored.size });
}, 180_000);

test.skipIf(process.platform === 'win32')(
  'at a file size limit, an append fails clearly and harms nothing',
  async () => {
    const user = new User();
    const { stdout, stderr } = await user.shell(`ulimit -f 200; '${process.execPath}' '${writeAppender(user)}'`);
    expect(stderr).toMatch(/^bad_state: Cannot use the ledger .*ledger\.db: the disk refused a read or a write\./);

    const { ledger } = await createLedger(1, { home: user.state });
    expect(await ledger.verify()).toMatchObject({ ok: true, entries: stdout.trimEnd().split('\n').length + 1 });
  },
);

test.runIf(canMount)('on a full disk, an append fails clearly and the ledger still verifies', async () => {
  const user = new User();
  mkdirSync(user.state);
  const script = `mount -t tmpfs -o size=300k none "$SAYDID_HOME"
    "$0" "$1" > acknowledged; wc -l < acknowledged; "$0" "$2" ledger verify`;
  const programs = [process.execPath, writeAppender(user), join(user.packageFolder, 'bin', 'saydid.js')];
  const { stdout, stderr } = await user.run('unshare', ['-rm', 'sh', '-ec', script, ...programs]);
  expect(stderr).toMatch(/^bad_state: .*: the disk is full\. Free some space; earlier entries are safe\.\n$/);
  expect(stdout).toMatch(/^(\d+)\nIntact\. \1 entries verified\./);
});

test.runIf(canMount)('on a read-only file system, a publish is pointed to the MCP tools', async () => {
  const user = new User();
  mkdirSync(user.state);
  const script = `mount -t tmpfs -o ro none "$SAYDID_HOME"
    echo 'targets: { page: { publish: { file: page.txt } } }' > saydid.yaml; echo new | "$0" "$1" publish page -`;
  const programs = [process.execPath, join(user.packageFolder, 'bin', 'saydid.js')];
  const { status, stderr } = await user.run('unshare', ['-rm', 'sh', '-ec', script, ...programs]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("In a host's sandbox, use saydid's MCP tools.")]);
});
