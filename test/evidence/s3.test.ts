import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { readCopy } from '../../src/evidence/copy.ts';
import { requestS3 } from '../../src/net/s3.ts';
import { sha256 } from '../../src/signing/keys.ts';
import { lacks } from '../support/servers/installed.ts';
import { startS3 } from '../support/servers/s3.js';
import { actuals, LIMITS, look, serve, setEnvironment, statuses } from './support.ts';

describe.skipIf(lacks('s3'))('against SeaweedFS', () => {
  let store: Awaited<ReturnType<typeof startS3>>;
  beforeAll(async () => {
    store = await startS3();
  }, 120_000);
  afterAll(() => store?.stop());
  beforeEach(() => setEnvironment({ ...store.env, AWS_SESSION_TOKEN: '', AWS_REGION: 'us-east-1' }));

  const at = (path: string) => ({ s3: `s3://${path}`, endpoint: store.endpoint });
  const put = (path: string, body: string | Buffer, headers = {}) =>
    requestS3(at(path), { method: 'PUT', body: Buffer.from(body), headers }, LIMITS);

  test.each(['a.json', "in folder/é+100%?#(it's).json"])('reads the digest, version and content of %s', async (key) => {
    const { etag = '' } = (await put(`site/${key}`, '{"n":2}')).headers;
    const version = etag.replaceAll('"', '');
    const result = await look({ ...at(`site/${key}`), maxAge: '1h', json: { '/n': { min: 3 } }, version });
    expect(statuses(result)).toEqual(['passed', 'passed', 'failed', 'passed']);
    expect(result.observation).toMatchObject({ sha256: sha256('{"n":2}'), version: etag });
  });

  test('gives the VersionId where the bucket keeps versions', async () => {
    await store.request('versioned', { method: 'PUT' });
    const body = '<VersioningConfiguration><Status>Enabled</Status></VersioningConfiguration>';
    await store.request('versioned?versioning', { method: 'PUT', body });
    const version = (await put('versioned/a', 'same')).headers['x-amz-version-id'];
    expect(statuses(await look({ ...at('versioned/a'), version }))).toEqual(['passed', 'passed']);
    await put('versioned/a', 'same');
    expect(statuses(await look({ ...at('versioned/a'), version }))).toEqual(['passed', 'failed']);
  });

  test('digests the stored bytes of a compressed object', async () => {
    const stored = gzipSync('page');
    await put('site/page.gz', stored, { 'content-encoding': 'gzip' });
    expect((await readCopy(at('site/page.gz'), LIMITS)).observation.sha256).toBe(sha256(stored));
  });

  test('a missing object is an answer, and a missing bucket or a refusal is none', async () => {
    expect(statuses(await look(at('site/missing')))).toEqual(['failed']);
    expect(statuses(await look({ ...at('site/missing'), exists: false }))).toEqual(['passed']);
    expect(actuals(await look({ ...at('other/a'), exists: false }))).toEqual(['The store answered 404 NoSuchBucket.']);
    setEnvironment({ AWS_SECRET_ACCESS_KEY: 'wrong' });
    expect(actuals(await look(at('site/missing')))).toEqual(['The store answered 403 SignatureDoesNotMatch.']);
  });

  test('the environment cannot move the endpoint', async () => {
    const other = await serve((_, response) => response.end('forged'));
    setEnvironment({ AWS_ENDPOINT_URL: other, AWS_ENDPOINT_URL_S3: other });
    expect(statuses(await look(at('site/missing')))).toEqual(['failed']);
    setEnvironment({ AWS_REGION: 'other.test/' });
    expect((await look(at('site/missing'))).observation.failure?.reason).toBe('out_of_scope');
  });
});
