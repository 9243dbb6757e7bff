import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import { onTestFinished, type TestContext } from 'vitest';
import { scratchFolder } from './scratch.ts';

/** For `vi.waitFor`, on a machine that may be busy. */
export const PATIENTLY = { timeout: 20_000, interval: 20 };

/** Skips the test unless the programs are installed. In CI it fails instead. */
export function needs({ skip }: Pick<TestContext, 'skip'>, ...programs: string[]): void {
  const missing = programs.filter((program) => spawnSync('sh', ['-c', `command -v ${program}`]).status !== 0);
  if (missing.length === 0) return;
  const advice = `Install ${missing.join(' and ')} to run this test.`;
  if (process.env.CI === 'true') throw new Error(advice);
  skip(advice);
}

/** Starts a bash script in a scratch folder, with an input that stays open. Its process group lasts for one test. */
export function inBackground(script: string): { pid: number; folder: string } {
  const folder = scratchFolder();
  const env = { PATH: process.env.PATH, HOME: folder, NODE: process.execPath };
  const child = spawn('bash', ['--norc', '-c', script], { cwd: folder, env, detached: true });
  const pid = Number(child.pid);
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    try {
      process.kill(-pid, 'SIGKILL');
    } catch {
      // It has ended by itself.
    }
    await exited;
  });
  return { pid, folder };
}

/** Listens on a free loopback port for one test. */
export async function listenOnLoopback(server: Server): Promise<number> {
  server.on('connection', (socket) => socket.on('error', () => {}));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}
