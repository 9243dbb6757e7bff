import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { publish } from '../../src/app/publish/publish.ts';
import { sha256 } from '../../src/signing/keys.ts';
import { createSite, NEW, OLD, OTHER, publishAround } from '../publish/support.ts';
import { lacks } from '../support/servers/installed.ts';
import { startS3 } from '../support/servers/s3.js';
import { relayTo } from './relay.ts';

describe.skipIf(lacks('s3'))('with a real store', () => {
  let store: Awaited<ReturnType<typeof startS3>>;

  beforeAll(async () => {
    store = await startS3();
    for (const [name, value] of Object.entries({ ...store.env, AWS_SESSION_TOKEN: undefined })) vi.stubEnv(name, value);
    return () => store.stop();
  }, 120_000);

  async function createObjectSite(content: string | undefined, settings = {}) {
    const path = `${store.bucket}/${randomUUID()}/a b+é.xml`;
    const url = path.split('/').map(encodeURIComponent).join('/');
    const put = (body: string): Promise<Response> => store.request(url, { method: 'PUT', body });
    if (content !== undefined) await put(content);
    const relay = await relayTo(store.endpoint);
    const site = await createSite({ publish: { s3: `s3://${path}`, endpoint: relay.endpoint }, ...settings });
    return { ...site, relay, put, get: (): Promise<Response> => store.request(url) };
  }

  test("an object is replaced, and the receipt has the store's version", async () => {
    const { project, get, relay } = await createObjectSite(OLD);
    const result = await publish(project, 'page', NEW);
    const object = await get();
    expect(result).toMatchObject({ previousSha256: sha256(OLD), version: object.headers.get('etag'), warnings: [] });
    expect([await object.text(), object.headers.get('content-type')]).toEqual([NEW, 'application/xml']);
    expect(await publish(project, 'page', NEW)).toMatchObject({ changed: false });
    expect(relay.writes).toBe(1);
  });

  test("a new object gets the target's content type", async () => {
    const { project, get } = await createObjectSite(undefined, { contentType: 'application/rss+xml' });
    expect(await publish(project, 'page', NEW)).toMatchObject({ previousSha256: null, changed: true });
    expect((await get()).headers.get('content-type')).toBe('application/rss+xml');
  });

  test.each([OLD, undefined])('the store refuses a write that lost a race (%#)', async (baseline) => {
    const { project, relay, put, get } = await createObjectSite(baseline);
    relay.beforeWrite = () => put(OTHER);
    expect(await publish(project, 'page', NEW)).toMatchObject({ reason: 'changed_meanwhile' });
    expect(await (await get()).text()).toBe(OTHER);
  });

  test('a change after the baseline is seen with no help from the store', async () => {
    const site = await createObjectSite(OLD);
    const sent = vi.fn();
    site.relay.beforeWrite = sent;
    const result = await publishAround(site, NEW, (write) => site.put(OTHER).then(write));
    expect(result).toMatchObject({ reason: 'changed_meanwhile' });
    expect(sent).not.toHaveBeenCalled();
  });

  test.each([
    ['is cut off', (response: ServerResponse) => response.destroy()],
    ['never comes', () => {}],
    ['is a gateway error', (response: ServerResponse) => response.writeHead(504).end()],
  ])('a write whose answer %s is settled by looking', async (_, answerWrite) => {
    const { project, relay } = await createObjectSite(OLD, { timeout: '3s' });
    relay.answerWrite = answerWrite;
    const warnings = [expect.stringContaining('holds the content all the same')];
    expect(await publish(project, 'page', NEW)).toMatchObject({ previousSha256: sha256(OLD), warnings });
    expect(relay.writes).toBe(1);
  });

  test('a write that was lost on the way is unconfirmed, and is made by the next run', async () => {
    const { project, relay } = await createObjectSite(OLD);
    relay.beforeWrite = () => Promise.reject(new Error('lost'));
    expect(await publish(project, 'page', NEW, { key: 'job' })).toMatchObject({ reason: 'write_unconfirmed' });
    relay.beforeWrite = undefined;
    expect(await publish(project, 'page', NEW, { key: 'job' })).toMatchObject({ previousSha256: sha256(OLD) });
    expect(relay.writes).toBe(1);
  });

  test('a bucket that is missing is an unreadable baseline', async () => {
    const { project } = await createSite({ publish: { s3: 's3://missing/page.xml', endpoint: store.endpoint } });
    expect(await publish(project, 'page', NEW)).toMatchObject({ reason: 'baseline_unreadable' });
  });
});
