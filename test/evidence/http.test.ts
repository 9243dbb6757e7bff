import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readCopy } from '../../src/evidence/copy.ts';
import { sha256 } from '../../src/signing/keys.ts';
import { scratchFolder, writeFile } from '../support/scratch.ts';
import { lacks } from '../support/servers/installed.ts';
import { startNginx } from '../support/servers/nginx.js';
import { actuals, LIMITS, look, serve, setEnvironment, statuses } from './support.ts';

test('compares the status, headers and content', async () => {
  const http = await serve((_, response) => {
    response.writeHead(200, { etag: '"v1"', 'x-release': '7', 'set-cookie': 'session=abc' }).end('{"ok":true}');
  });
  const headers = { 'X-Release': 7, 'x-other': { exists: true } };
  const result = await look({ http, headers, sha256: sha256('{"ok":true}'), json: { '/ok': true } });
  expect(statuses(result)).toEqual(['passed', 'passed', 'failed', 'passed', 'passed']);
  expect(result.observation.version).toBe('"v1"');
  expect(JSON.stringify(result)).not.toContain('session');
});

test('expects 200 unless told otherwise', async () => {
  const http = await serve((_, response) => response.writeHead(503).end('down'));
  const result = await look({ http });
  expect([statuses(result), actuals(result)]).toEqual([['failed'], ['503']]);
  expect(statuses(await look({ http, status: 503 }))).toEqual(['passed']);
});

test('sends a header from the environment, and records no credentials', async () => {
  const url = await serve(({ headers }, response) =>
    response.writeHead(headers['x-key'] === 'sesame' ? 200 : 401).end(),
  );
  const check = { http: url.replace('//', '//me:hunter2@'), requestHeaders: { 'x-key': { env: 'SITE_KEY' } } };
  expect(actuals(await look(check))).toEqual(['The environment variable SITE_KEY is not set.']);
  setEnvironment({ SITE_KEY: 'sesame' });
  const result = await look(check);
  expect(statuses(result)).toEqual(['passed']);
  expect(JSON.stringify(result)).not.toMatch(/sesame|hunter2/);
});

test('a cache that ignores the query cannot pass for the origin', async () => {
  const http = await serve((_, response) => response.writeHead(200, { age: '40' }).end());
  expect(actuals(await look({ http, from: 'origin' }))).toEqual(['200', 'a cache']);
});

test.each([
  [200, sha256('page'), undefined],
  [404, null, undefined],
  [410, null, undefined],
  [206, null, 'The server answered 206.'],
  [500, null, 'The server answered 500.'],
])('a copy with status %i', async (status, digest, explanation) => {
  const http = await serve((_, response) => response.writeHead(status).end('page'));
  const { observation, content } = await readCopy({ http }, LIMITS);
  expect([observation.sha256, observation.failure?.explanation]).toEqual([digest, explanation]);
  expect(content?.toString()).toBe(status === 200 ? 'page' : undefined);
});

describe.skipIf(lacks('nginx'))('behind nginx', () => {
  test('tells an old cache from a new origin', async () => {
    const root = scratchFolder();
    const nginx = await startNginx({ root });
    onTestFinished(nginx.stop);
    const read = async (from?: 'origin') => {
      const { content, fromCache } = await readCopy({ http: `${nginx.url}/a.txt`, from }, LIMITS);
      return [content?.toString(), fromCache];
    };

    writeFile(join(root, 'a.txt'), 'old');
    expect(await read()).toEqual(['old', false]);
    writeFile(join(root, 'a.txt'), 'new');
    expect(await read()).toEqual(['old', true]);
    expect(await read('origin')).toEqual(['new', false]);
    expect(await read('origin')).toEqual(['new', false]);
    nginx.purge();
    expect(await read()).toEqual(['new', false]);
  });
});
