import { createReadStream, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, Readable, Writable } from 'node:stream';
import { describe, expect, test, vi } from 'vitest';
import { run } from '../../src/app/run/run.ts';
import { runSequence } from '../../src/app/run/sequence.ts';
import { isAlive } from '../support/marked.ts';
import { scratchFolder } from '../support/scratch.ts';

const isLinux = process.platform === 'linux';

describe('a report', () => {
  test('of a success has the status, the output and the times', async () => {
    const cwd = scratchFolder();
    const report = await run(['sh', '-c', 'pwd; echo $$ >&2'], { cwd });
    expect(report).toMatchObject({
      outcome: 'success',
      reason: 'exited',
      exitCode: 0,
      signal: null,
      partial: false,
      cwd,
    });
    expect([report.stdout, report.stderr]).toEqual([`${cwd}\n`, `${report.pid}\n`]);
    expect(Date.parse(report.endedAt) - Date.parse(report.startedAt)).toBe(report.durationMs);
  });

  test('of a timeout has samples, and the tree before and after the kill', async () => {
    const report = await run({ shell: 'trap "" TERM; echo begun; sleep 20 & wait' }, { timeoutMs: 1500, graceMs: 50 });
    expect(report).toMatchObject({
      outcome: 'timeout',
      reason: 'deadline',
      signal: 'SIGKILL',
      stdout: 'begun\n',
      partial: true,
    });
    expect(report.kill).toMatchObject({ signals: ['SIGTERM', 'SIGKILL'], after: [] });
    expect(report.kill?.before.map(({ command }) => command)).toContain('sleep 20');
    expect(report.samples.at(-1)).toMatchObject({ state: 'sleeping', processes: 2, outputBytes: 6 });
    expect(report.samples.at(-1)?.memoryBytes).toBeGreaterThan(100_000);
  });

  test('of a masked failure names the command beside the code of the shell', async () => {
    const report = await run({ shell: 'sh -c "exit 3" | tail -n 1' });
    expect(report).toMatchObject({
      outcome: 'masked_failure',
      exitCode: 0,
      masked: [{ command: 'sh -c "exit 3"', exitCode: 3 }],
    });
  });

  test('warns if a script could not be probed', async () => {
    const { warnings } = await run({ shell: 'set -v; false; true' });
    expect(warnings).toEqual([expect.stringMatching(/^A failure that the script hides would go unseen, because /)]);
  });

  test('shows a script as it was written, without its probes', async () => {
    const { kill } = await run({ shell: 'sleep 20; echo done' }, { timeoutMs: 300 });
    expect(kill?.before[0]?.command).toBe('bash -c sleep 20; echo done');
  });

  test('names what was left running, and that is ended', async () => {
    const report = await run({ shell: 'sleep 20 & echo $!' });
    expect(report).toMatchObject({
      outcome: 'success',
      leftRunning: [{ pid: Number(report.stdout), command: 'sleep 20' }],
    });
    expect(isAlive(Number(report.stdout))).toBe(false);
  });

  test('keeps nothing in the background after a failure', async () => {
    const report = await run({ shell: 'sleep 20 & echo $!; exit 1' }, { keepBackground: true });
    expect(report).toMatchObject({ outcome: 'failure', background: undefined });
    expect(isAlive(Number(report.stdout))).toBe(false);
  });
});

describe('a command that cannot start is reported', () => {
  const folder = scratchFolder;
  test.each([
    ['not_found', 127, () => run(['npm test'])],
    ['not_executable', 126, () => run(['./package.json'])],
    ['bad_cwd', null, () => run(['true'], { cwd: join(folder(), 'gone') })],
    ['bad_cwd', null, () => run(['true'], { cwd: 'package.json' })],
    ['start_failed', null, () => run(['true', 'x'.repeat(3_000_000)])],
  ])('as %s', async (reason, exitCode, attempt) => {
    expect(await attempt()).toMatchObject({ outcome: 'failure', reason, exitCode, pid: null });
  });
});

test.each([
  ['npm test', {}, 'Give the command as a list'],
  [[], {}, 'Give the command as a list'],
  [['echo', 'a\0b'], {}, 'with no NUL'],
  [['true'], { timeout: 5 }, '"timeout" is not an option of a run.'],
  [['true'], { timeoutMs: 2 ** 31 }, 'timeoutMs must be a number of milliseconds above 0, up to 24 days.'],
  [['true'], { limits: { memory: 1 } }, 'limits must be an object with memoryBytes'],
])('%j with %j is refused', async (command, options, message) => {
  await expect(run(command, options)).rejects.toMatchObject({
    code: 'bad_usage',
    message: expect.stringContaining(message),
  });
});

describe('input', () => {
  test.each([
    ['is empty by default', () => undefined, ''],
    ['may be text', () => 'hé', 'hé'],
    ['may be bytes', () => new Uint8Array([104, 105]), 'hi'],
    ['may be a stream', () => Readable.from(['a', 'b']), 'ab'],
  ])('%s', async (_title, input, stdout) => {
    expect(await run(['cat', '/dev/stdin'], { input: input() })).toMatchObject({ outcome: 'success', stdout });
  });

  test('that is not read, or never ends, holds nothing up', async () => {
    expect((await run(['true'], { input: 'x'.repeat(5_000_000) })).outcome).toBe('success');
    expect((await run(['true'], { input: new PassThrough() })).outcome).toBe('success');
  });

  test('that cannot be opened cancels the run', async () => {
    expect((await run(['cat'], { input: createReadStream('no-such-file') })).outcome).toBe('cancelled');
  });

  test('that breaks off is no success, though the command took it for whole', async () => {
    async function* breaking() {
      yield 'half';
      throw new Error('the disk went away');
    }
    const report = await run(['cat'], { input: Readable.from(breaking()) });
    expect(report).toMatchObject({
      outcome: 'cancelled',
      explanation: 'Its input could not be read: the disk went away.',
    });
  });
});

describe('the environment', () => {
  test('turns off pagers, editors and prompts, unless the caller sets them', async () => {
    vi.stubEnv('PAGER', 'less');
    const { stdout } = await run({ shell: 'echo $PAGER $EDITOR $GIT_TERMINAL_PROMPT' }, { env: { EDITOR: 'ed' } });
    expect(stdout).toBe('cat ed 0\n');
  });

  test('holds only what is allowed', async () => {
    for (const name of ['SHOP_A', 'SHOP_B', 'SHOPPING', 'OTHER']) vi.stubEnv(name, '1');
    const { stdout } = await run(['env'], { allowEnv: ['SHOP_*'], env: { 'odd-name': '1' } });
    expect(stdout.match(/^(?:SHOP\w+|OTHER|PATH|odd-name)(?==)/gm)?.sort()).toEqual([
      'PATH',
      'SHOP_A',
      'SHOP_B',
      'odd-name',
    ]);
  });
});

describe('live output', () => {
  test('arrives while the command runs, and an abort cancels it', async () => {
    const controller = new AbortController();
    const stdout = new PassThrough().once('data', () => controller.abort());
    const report = await run(
      { shell: 'trap "exit 0" TERM; echo ready; sleep 20 & wait' },
      { stdout, signal: controller.signal },
    );
    expect(report).toMatchObject({
      outcome: 'cancelled',
      reason: 'aborted',
      exitCode: 0,
      stdout: 'ready\n',
      partial: true,
    });
  });

  test('that cannot be written costs a warning', async () => {
    const stdout = new Writable({ write: (_chunk, _encoding, done) => done(new Error('no space left')) });
    const report = await run(['seq', '100000'], { stdout });
    expect(report).toMatchObject({
      outcome: 'success',
      warnings: ['Its stdout could not be passed on: no space left'],
    });
  });

  test('reaches a slow reader whole', async () => {
    const chunks = [];
    const stdout = new Writable({ write: (chunk, _encoding, done) => void setTimeout(done, chunks.push(chunk) % 3) });
    await run(['seq', '200000'], { stdout });
    await new Promise((resolve) => stdout.end(resolve));
    expect(Buffer.concat(chunks).toString()).toBe(
      Array.from({ length: 200_000 }, (_, index) => `${index + 1}\n`).join(''),
    );
  });

  test('is held back by a reader that has stopped, which is no stall and does not outlast the deadline', async () => {
    const stdout = new Writable({ write: () => {} });
    const report = await run(['yes'], { stdout, stallMs: 100, timeoutMs: 600 });
    expect(report.outcome).toBe('timeout');
    expect(stdout.writableLength).toBeLessThan(2_000_000);
  });
});

test('a signal that is already aborted starts nothing', async () => {
  expect(await run(['true'], { signal: AbortSignal.abort() })).toMatchObject({ outcome: 'cancelled', pid: null });
});

test('runs side by side do not end each other', async () => {
  const [hung, patient] = await Promise.all([
    run(['sleep', '20'], { timeoutMs: 100 }),
    run({ shell: 'sleep 0.5; echo done' }),
  ]);
  expect([hung.outcome, patient.outcome, patient.stdout]).toEqual(['timeout', 'success', 'done\n']);
});

describe('a heartbeat', () => {
  const heartbeat = { file: 'beat', intervalMs: 50, misses: 2, startupMs: 200 };

  test('that is lost ends the run', async () => {
    const report = await run({ shell: 'touch beat; sleep 20' }, { cwd: scratchFolder(), heartbeat });
    expect(report).toMatchObject({ outcome: 'stalled', reason: 'heartbeat_lost' });
  });

  test('that goes on does not outrank a process that died', async () => {
    const script = '(while :; do date +%N > beat; sleep 0.01; done) & sleep 0.2; exit 9';
    const report = await run({ shell: script }, { cwd: scratchFolder(), heartbeat: { ...heartbeat, misses: 100 } });
    expect(report).toMatchObject({ outcome: 'failure', exitCode: 9 });
  });
});

describe('a sequence', () => {
  test('stops at a step whose artifact is not whole', async () => {
    const cwd = scratchFolder();
    const compress = {
      command: { shell: 'seq 99999 | gzip > whole.gz; head -c 500 whole.gz > a.gz' },
      creates: ['a.gz'],
    };
    const sequence = await runSequence([['true'], compress, ['touch', 'uploaded']], { cwd });
    expect(sequence).toMatchObject({ outcome: 'failure', reason: 'bad_artifact', skipped: [['touch', 'uploaded']] });
    expect(sequence.runs.map(({ outcome }) => outcome)).toEqual(['success', 'failure']);
    expect(existsSync(join(cwd, 'uploaded'))).toBe(false);
  });

  test.runIf(isLinux)('stops at a file whose writer had to be ended', async () => {
    const writer = { command: { shell: '(echo 1; sleep 20; echo 2) > rows.csv &' }, creates: ['rows.csv'] };
    const { runs, skipped } = await runSequence([writer, ['true']], { cwd: scratchFolder() });
    expect(runs).toMatchObject([{ outcome: 'failure', reason: 'bad_artifact', artifacts: [{ state: 'broken' }] }]);
    expect(skipped).toEqual([['true']]);
  });

  test('does not take an old file for its own', async () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'a.json'), '{}');
    const { runs } = await runSequence([['true']], { cwd, creates: ['a.json'] });
    expect(runs[0]).toMatchObject({ outcome: 'failure', artifacts: [{ state: 'unchanged' }] });
  });

  test('starts nothing if a later step is malformed', async () => {
    const cwd = scratchFolder();
    await expect(runSequence([['touch', 'begun'], []], { cwd })).rejects.toMatchObject({ code: 'bad_usage' });
    expect(existsSync(join(cwd, 'begun'))).toBe(false);
  });
});

describe.runIf(isLinux)('a terminal', () => {
  test('is given only on request, and loses no output', async () => {
    const script = { shell: 'test -t 0 && test -t 1 && seq 5000 && echo "it\'s $SHELL" && exit 5' };
    expect((await run(script)).exitCode).toBe(1);
    const report = await run(script, { pty: true, env: { SHELL: '/no/such/shell' } });
    expect(report).toMatchObject({ outcome: 'failure', exitCode: 5 });
    expect(report.stdout).toMatch(/5000\r\nit's \/no\/such\/shell\r\n$/);
  });

  test('passes on the end of its input', async () => {
    expect(await run(['cat'], { pty: true, input: 'abc\n' })).toMatchObject({
      outcome: 'success',
      stdout: 'abc\r\nabc\r\n',
    });
  });

  test('on which nobody answers is a stall that says so', async () => {
    const report = await run({ shell: 'read -r -p "Password: " secret' }, { pty: true, stallMs: 500, graceMs: 100 });
    expect(report).toMatchObject({
      outcome: 'stalled',
      explanation: expect.stringContaining('reading from the terminal'),
    });
  });
});

test.runIf(isLinux)('a limit that holds is reported, and hitting it is a failure', async () => {
  const report = await run({ shell: 'while :; do :; done' }, { limits: { cpuMs: 1000 }, timeoutMs: 30_000 });
  expect(report).toMatchObject({
    outcome: 'failure',
    reason: 'limit_exceeded',
    limits: [{ name: 'cpu', exceeded: true }],
  });
});
