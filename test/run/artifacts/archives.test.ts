import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { TarValidator } from '../../../src/run/artifacts/tar.ts';
import { checkWhole } from '../../../src/run/artifacts/whole.ts';
import { needs } from '../../support/background.ts';
import { scratchFolder, writeFile } from '../../support/scratch.ts';

const NEVER = new AbortController().signal;
const BLOCK = 512;
const NOISE = createHash('shake256', { outputLength: 3000 }).digest();
const SPARSE = 'for n in $(seq 40); do printf x | dd of=in/sparse bs=1 seek=$((n * 65536)) 2>/dev/null; done';

/** What a script prints, given a folder `in` with a few files. */
function made(script: string): Buffer {
  const cwd = scratchFolder();
  writeFile(join(cwd, 'in/text'), 'saydid\n'.repeat(300));
  writeFile(join(cwd, 'in/empty'), '');
  writeFile(join(cwd, `in/${'long-'.repeat(18)}/${'näme'.repeat(12)}`), 'a');
  writeFile(join(cwd, 'in/noise'), NOISE);
  return execFileSync('sh', ['-c', `ln -s text in/link; ${script}`], { cwd });
}

/** The format of these bytes under this name, or what is wrong with them. */
function verdictOn(name: string, bytes: Buffer, folder: string = scratchFolder()): Promise<string | undefined> {
  return checkWhole(writeFile(join(folder, name), bytes), NEVER).catch((error) => `${error.format}: ${error.message}`);
}

/** A spread of lengths below `end`, with every block boundary and the last few bytes. */
function cutsBelow(end: number): number[] {
  const lengths = Array.from({ length: end - 1 }, (_, index) => index + 1);
  const stride = Math.ceil(end / 30);
  return lengths.filter((length) => length % stride === 1 || length % BLOCK === 0 || length > end - 24);
}

function flipped(bytes: Buffer, position: number): Buffer {
  const copy = Buffer.from(bytes);
  copy.writeUInt8(copy.readUInt8(position) ^ 1, position);
  return copy;
}

test.for([
  ['out.gz', 'gzip', 'gzip -c in/noise'],
  ['out.tar', 'tar', 'tar -b1 --format=ustar -cf - in'],
  ['out.tar', 'tar', 'tar -b1 --format=pax -cf - in'],
  ['out.tgz', 'tar.gz', 'tar -czf - in'],
  ['out.zip', 'zip', 'zip -qr out.zip in; cat out.zip'],
  ['streamed.zip', 'zip', 'zip -qr - in | cat'],
  ['zip64.zip', 'zip', 'zip -qr -fz out.zip in; cat out.zip'],
  ['encrypted.zip', 'zip', 'zip -qr -P word out.zip in; cat out.zip'],
  ['nested.zip', 'zip', 'zip -qr inner.zip in; zip -q0 out.zip inner.zip in/text; cat out.zip'],
] as const)('%s is a whole %s, and broken wherever it is cut: %s', async ([name, format, script], context) => {
  needs(context, format === 'zip' ? 'zip' : 'tar', 'gzip');
  const bytes = made(script);
  expect(await verdictOn(name, bytes)).toBe(format);
  expect(await verdictOn('no-extension', bytes)).toBe(format);

  const folder = scratchFolder();
  for (const length of cutsBelow(bytes.length)) {
    expect(await verdictOn(name, bytes.subarray(0, length), folder), `at ${length}`).toMatch(/^(gzip|tar|zip): /);
  }
});

test
  .runIf(process.platform === 'linux')
  .for([
    'tar -b1 --format=gnu -cf - in',
    'tar -b1 --format=v7 -cf - in/text in/link',
    `${SPARSE}; tar -b1 --format=gnu --sparse -cf - in`,
    `${SPARSE}; tar -b1 --format=pax --sparse -cf - in`,
  ])("follows GNU tar's headers in chunks of any size: %s", (script) => {
  const bytes = made(script);
  const read = (length: number, chunkBytes: number): string => {
    const validator = new TarValidator();
    for (let at = 0; at < length; at += chunkBytes)
      validator.write(bytes.subarray(at, Math.min(at + chunkBytes, length)));
    return validator.end();
  };
  for (const chunkBytes of [100, BLOCK, 70_000]) expect(read(bytes.length, chunkBytes)).toBe('tar');
  for (let length = 0; length < bytes.length; length += BLOCK) expect(() => read(length, 70_000)).toThrow('cut short');
});

test.for(['GNU_FORMAT', 'PAX_FORMAT'])('reads the size of a member of 9 GiB in %s', (format, context) => {
  needs(context, 'python3');
  const code = `import sys, tarfile
member = tarfile.TarInfo("big")
member.size = 9 << 30
sys.stdout.buffer.write(member.tobuf(tarfile.${format}))`;
  const validator = new TarValidator();
  validator.write(execFileSync('python3', ['-c', code]));
  const mebibyte = Buffer.alloc(1 << 20, 'x');
  for (let count = 0; count < 9 << 10; count += 1) validator.write(mebibyte);
  validator.write(Buffer.alloc(2 * BLOCK));
  expect(validator.end()).toBe('tar');
});

test('a whole gzip does not vouch for what is in it', async () => {
  const cutTar = gzipSync(made('tar -cf - in').subarray(0, 4 * BLOCK));
  expect(await verdictOn('backup', cutTar)).toBe('tar: it is cut short');
  expect(await verdictOn('rows.jsonl.gz', gzipSync('{}\n{'))).toBe('JSON: it is cut short');
});

test('reads every member of a gzip', async () => {
  const members = Buffer.concat([gzipSync('one'), gzipSync(NOISE)]);
  expect(await verdictOn('out.gz', members)).toBe('gzip');
  expect(await verdictOn('out.gz', members.subarray(0, -1))).toBe('gzip: it is cut short');
});

test('notices a changed byte', async (context) => {
  needs(context, 'zip');
  expect(await verdictOn('out.gz', flipped(gzipSync(NOISE), 1000))).toBe('gzip: incorrect data check');
  expect(await verdictOn('out.tar', flipped(made('tar -cf - in'), 1))).toBe('tar: there is no valid header at byte 0');
  for (const [member, position] of [
    ['in/noise', 1000],
    ['in/text', 45],
  ] as const) {
    const zip = flipped(made(`zip -qX out.zip ${member}; cat out.zip`), position);
    expect(await verdictOn('out.zip', zip)).toBe(`zip: its member ${member} is damaged`);
  }
});

test.for([
  ['out.gz', 'gzip: incorrect header check'],
  ['out.tar', 'tar: there is no valid header at byte 0'],
  ['OUT.ZIP', 'zip: it has no index at its end'],
  ['out.json', 'JSON: line 1 is not valid'],
  ['out.html', undefined],
] as const)('an error page saved as %s', async ([name, verdict]) => {
  expect(await verdictOn(name, Buffer.from('<h1>Not found</h1>'.repeat(100)))).toBe(verdict);
});
