import { appendFileSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Heartbeat } from '../../src/model/run.ts';
import { checkHeartbeat, watchHeartbeat } from '../../src/run/heartbeat.ts';
import { listenOnLoopback, PATIENTLY } from '../support/background.ts';
import { scratchFolder } from '../support/scratch.ts';

const QUICK = { intervalMs: 5, misses: 2, startupMs: 0 };

function lossOf(heartbeat: Heartbeat): Promise<string> {
  return new Promise((resolve) => onTestFinished(watchHeartbeat({ ...QUICK, ...heartbeat }, resolve)));
}

/** Answers with each status in turn and then with 503, and never finishes a body. */
async function serverOf(statuses: number[]): Promise<{ http: string; paths: unknown[] }> {
  const paths: unknown[] = [];
  const server = createHttpServer((request, response) => {
    response.writeHead(statuses[paths.length] ?? 503, { location: '/elsewhere' }).flushHeaders();
    paths.push(request.url);
  });
  return { http: `http://127.0.0.1:${await listenOnLoopback(server)}/health`, paths };
}

test('HTTP is lost only by misses in a row, and a redirect is a beat that is not followed', async () => {
  const { http, paths } = await serverOf([200, 500, 302, 404, 204]);
  expect(await lossOf({ http })).toBe(`The heartbeat of ${http} was lost: 2 misses in a row (status 503).`);
  expect(paths).toEqual(Array(7).fill('/health'));
});

test('misses do not count during start-up, which the first beat ends', async () => {
  const { http, paths } = await serverOf([503, 503, 503, 200]);
  expect(await lossOf({ http, startupMs: 600_000 })).toContain('was lost');
  expect(paths).toHaveLength(6);
});

test('credentials in the address are not repeated', async () => {
  const { http } = await serverOf([]);
  const secret = `${http.replace('//', '//me:hunter2@')}?code=hunter2`;
  expect(await lossOf({ http: secret, misses: 1 })).toBe(`The heartbeat of ${http} never came: 1 miss (status 503).`);
});

test('a server that accepts and never answers is a miss', async () => {
  const port = await listenOnLoopback(createServer());
  expect(await lossOf({ http: `http://127.0.0.1:${port}/`, misses: 1 })).toContain('1 miss (no answer in 1s)');
});

test('stopping closes the probe in flight, and reports nothing', async () => {
  const server = createServer();
  const connected = new Promise<Socket>((resolve) => server.once('connection', resolve));
  const http = `http://127.0.0.1:${await listenOnLoopback(server)}/`;
  const onLost = vi.fn();
  const stop = watchHeartbeat({ ...QUICK, http, misses: 1 }, onLost);

  const socket = await connected;
  stop();
  await new Promise((resolve) => socket.resume().once('close', resolve));
  expect(onLost).not.toHaveBeenCalled();
});

test('stopping leaves no timer', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  watchHeartbeat({ file: join(scratchFolder(), 'beat') }, () => {})();
  expect(vi.getTimerCount()).toBe(0);
});

test.for(['127.0.0.1:', ''])('TCP at "%s" and a port is lost when the port closes', async (host) => {
  const server = createServer(() => server.close());
  const port = await listenOnLoopback(server);
  expect(await lossOf({ tcp: `${host}${port}` })).toBe(
    `The heartbeat of ${host || 'localhost:'}${port} was lost: 2 misses in a row (connection refused).`,
  );
});

test('a file beats when it changes', async () => {
  const file = join(scratchFolder(), 'beat');
  const onLost = vi.fn();
  onTestFinished(watchHeartbeat({ ...QUICK, file, startupMs: 600_000 }, onLost));
  await delay(50);
  expect(onLost).not.toHaveBeenCalled();

  appendFileSync(file, '.');
  const explanation = `The heartbeat of ${file} was lost: 2 misses in a row (it has not changed).`;
  await vi.waitFor(() => expect(onLost.mock.calls).toEqual([[explanation]]), PATIENTLY);
});

test('a file from before, or none, is no beat', async () => {
  const file = join(scratchFolder(), 'beat');
  expect(await lossOf({ file })).toContain('never came: 2 misses in a row (it does not exist).');
  writeFileSync(file, 'old');
  expect(await lossOf({ file })).toContain('never came: 2 misses in a row (it has not changed).');
});

test.for<Heartbeat>([{ tcp: '[::1]:5432' }, { tcp: 'db_1.test:1' }, { http: 'https://localhost/', startupMs: 0 }])(
  'accepts %j',
  (heartbeat) => expect(() => checkHeartbeat(heartbeat)).not.toThrow(),
);

test.for<[unknown, string]>([
  [{}, 'exactly one of http, tcp and file'],
  [null, 'exactly one of http, tcp and file'],
  [{ tcp: '80', file: '/beat' }, 'exactly one of http, tcp and file'],
  [{ http: 'localhost:3000' }, '"localhost:3000" is not an HTTP address'],
  [{ tcp: 'localhost' }, '"localhost" is not a TCP address'],
  [{ tcp: '65536' }, '"65536" is not a TCP address'],
  [{ file: 'beat' }, '"beat" is not an absolute path'],
  [{ tcp: '80', intervalMs: 0 }, 'interval must be from 1ms to 24d'],
  [{ tcp: '80', intervalMs: 2 ** 31 }, 'interval must be from 1ms to 24d'],
  [{ tcp: '80', misses: 1.5 }, 'misses must be a whole number'],
  [{ tcp: '80', startupMs: Number.NaN }, 'start-up time must be 0ms or more'],
])('refuses %j', ([heartbeat, message]) => {
  const refusal = expect.objectContaining({ code: 'bad_usage', message: expect.stringContaining(message) });
  expect(() => checkHeartbeat(heartbeat as Heartbeat)).toThrow(refusal);
});
