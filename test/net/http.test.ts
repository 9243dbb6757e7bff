import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { isFromCache } from '../../src/net/cache.ts';
import { sendRequest } from '../../src/net/http.ts';
import { followRedirect } from '../../src/net/url.ts';
import { LIMITS, serve, setEnvironment } from '../evidence/support.ts';

const serveEncoded = (encoding: string, body: Buffer) =>
  serve((_, response) => response.writeHead(200, { 'content-encoding': encoding }).end(body));

test('sends a body', async () => {
  const url = await serve(async (request, response) => response.end(`${request.method} ${await text(request)}`));
  expect(String((await sendRequest({ url, method: 'PUT', body: 'é' }, LIMITS)).body)).toBe('PUT é');
});

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
])('decodes %s, whole and within the limit', async (encoding, compress) => {
  const page = 'page '.repeat(1000);
  const request = { url: await serveEncoded(encoding, compress(page)), decompress: true };
  expect(String((await sendRequest(request, LIMITS)).body)).toBe(page);
  await expect(sendRequest(request, { ...LIMITS, maxBytes: 4999 })).rejects.toMatchObject({ reason: 'too_large' });
  const url = await serveEncoded(encoding, compress(page).subarray(0, -3));
  await expect(sendRequest({ ...request, url }, LIMITS)).rejects.toMatchObject({ reason: 'unreadable' });
});

test.each([{ 'content-length': '100' }, {}])('a body that breaks off is a failure (%j)', async (headers) => {
  const url = await serve((_, response) => response.writeHead(200, headers).write('half', () => response.destroy()));
  await expect(sendRequest({ url }, LIMITS)).rejects.toThrow('The answer broke off before its end.');
});

test('hangs up on a body that never ends', async () => {
  let closed: Promise<unknown> | undefined;
  const url = await serve((_, response) => {
    closed = once(response, 'close');
    response.write('0123456789');
  });
  await expect(sendRequest({ url }, { ...LIMITS, maxBytes: 5 })).rejects.toMatchObject({ reason: 'too_large' });
  await closed;
  await expect(sendRequest({ url }, { ...LIMITS, timeoutMs: 200 })).rejects.toMatchObject({ reason: 'timeout' });
  await closed;
});

test('follows redirects only when asked, within the origin, and past caches at each step', async () => {
  let visitsElsewhere = 0;
  const elsewhere = await serve((_, response) => response.end(String(++visitsElsewhere)));
  const url = await serve((request, response) => {
    const location = { '/in': '/page?a=b%20c', '/out': elsewhere, '/loop': '/loop' }[request.url?.split('?')[0] ?? ''];
    response.writeHead(location ? 302 : 200, location ? { location } : {}).end(request.url);
  });
  const follow = (path: string) => sendRequest({ url: url + path, followRedirects: true, bypassCaches: true }, LIMITS);

  expect((await sendRequest({ url: `${url}/in` }, LIMITS)).status).toBe(302);
  expect(String((await follow('/in')).body)).toMatch(/^\/page\?a=b%20c&saydid=[\w-]+$/);
  await expect(follow('/out')).rejects.toMatchObject({ reason: 'out_of_scope' });
  await expect(follow('/loop')).rejects.toThrow('It redirects more than 5 times.');
  expect(visitsElsewhere).toBe(0);
});

test('a redirect may add TLS, but not drop it or change the host', () => {
  expect(followRedirect(new URL('http://a.test/x'), 'https://a.test/y').href).toBe('https://a.test/y');
  expect(() => followRedirect(new URL('https://a.test/'), 'http://a.test/')).toThrow('outside');
  expect(() => followRedirect(new URL('http://a.test/'), 'https://www.a.test/')).toThrow('outside');
});

test('uses neither a proxy from the environment nor a replaced global agent', async () => {
  const proxy = await serve((_, response) => response.end('proxy'));
  const url = await serve((_, response) => response.end('site'));
  setEnvironment({ HTTP_PROXY: proxy, http_proxy: proxy, NO_PROXY: '', no_proxy: '', NODE_USE_ENV_PROXY: '1' });
  const { globalAgent } = http;
  http.globalAgent = new http.Agent({ port: Number(new URL(proxy).port) });
  onTestFinished(() => {
    http.globalAgent = globalAgent;
  });
  expect(await text((await once(http.get(url), 'response'))[0])).toBe('proxy');
  expect(String((await sendRequest({ url }, LIMITS)).body)).toBe('site');
});

test('checks certificates whatever NODE_TLS_REJECT_UNAUTHORIZED says', async () => {
  const flags = 'req -x509 -newkey ed25519 -nodes -subj /CN=test -keyout - -out -'.split(' ');
  const pem = execFileSync('openssl', flags, { stdio: 'pipe' });
  const server = createServer({ key: pem, cert: pem }, (_, response) => response.end()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  setEnvironment({ NODE_TLS_REJECT_UNAUTHORIZED: '0' });
  const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await expect(sendRequest({ url }, LIMITS)).rejects.toThrow(/self.signed certificate/);
});

test.each([
  [{}, undefined],
  [{ age: '0', 'cache-control': 'stale-while-revalidate=9' }, undefined],
  [{ age: '12' }, true],
  [{ 'x-cache': 'MISS, HIT' }, true],
  [{ 'x-cache': 'TCP_MEM_HIT from a23' }, true],
  [{ 'x-cache': 'Miss from cloudfront' }, false],
  [{ 'x-vercel-cache': 'STALE' }, true],
  [{ 'cf-cache-status': 'DYNAMIC' }, false],
  [{ 'cf-cache-status': 'MISS', 'x-cache-status': 'HIT' }, true],
  [{ 'cache-status': 'Edge; hit; ttl=30' }, true],
  [{ 'cache-status': 'Edge; fwd=stale; stored' }, false],
])('%j came from a cache: %s', (headers, expected) => {
  expect(isFromCache(headers)).toBe(expected);
});
