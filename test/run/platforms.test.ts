import { expect, onTestFinished, test } from 'vitest';
import { toSettings } from '../../src/run/options.ts';
import { posix } from '../../src/run/platform/posix.ts';
import { supervise } from '../../src/run/supervise.ts';
import { isAlive } from '../support/marked.ts';

// The platform of macOS needs only `ps` and signals, so it runs here too.
const runOn = (platform, script, options = {}) =>
  supervise(toSettings({ shell: script }, options), { id: 'a', platform });

test('without /proc, a status and both streams are still true', async () => {
  const report = await runOn(posix, 'cat; echo err >&2; exit 3', { input: 'out' });
  expect(report).toMatchObject({ outcome: 'failure', exitCode: 3, stdout: 'out', stderr: 'err\n' });
});

test('without /proc, a deadline ends the whole tree, a child in its own group too', async () => {
  const report = await runOn(posix, 'trap "exit 0" TERM; set -m; sleep 20 & echo $!; wait', { timeoutMs: 500 });
  expect(report.outcome).toBe('timeout');
  expect(report.kill?.before.map(({ pid }) => pid)).toEqual([report.pid, Number(report.stdout)]);
  expect(isAlive(Number(report.stdout))).toBe(false);
});

test('without /proc, a job that holds the pipes is ended', async () => {
  const report = await runOn(posix, 'sleep 20 & echo $!');
  expect(report).toMatchObject({ outcome: 'success', leftRunning: [{ pid: Number(report.stdout) }] });
  expect(isAlive(Number(report.stdout))).toBe(false);
});

test('a tree that signals do not reach is unknown, and the run still returns', async () => {
  const deaf = { ...posix, follow: (...args) => ({ ...posix.follow(...args), signal: () => {} }) };
  const report = await runOn(deaf, 'exec sleep 20', { timeoutMs: 50, graceMs: 0 });
  onTestFinished(() => void process.kill(report.pid, 'SIGKILL'));
  expect(report).toMatchObject({
    outcome: 'unknown',
    reason: 'would_not_die',
    exitCode: null,
    kill: { after: [{ pid: report.pid }] },
  });
});
