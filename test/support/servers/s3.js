import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AwsClient } from 'aws4fetch';
import { findProgram, freePorts, HOST, serverFolder, startServer } from './process.js';

const BUCKET = 'site';
const ACCESS_KEY = 'test';
const SECRET_KEY = 'testsecret';
const PORT_FLAGS = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`-${part}.port`, `-${part}.port.grpc`]);
const PROBE_MS = 2000;

export const findSeaweed = () => findProgram('weed');

/**
 * Starts SeaweedFS with one empty bucket, which takes about 17 seconds. `env` holds the credentials, and `request` is a
 * signed `fetch` of a path such as `site/a.txt`.
 *
 * @returns {Promise<{ endpoint: string, bucket: string, env: Record<string, string>,
 *   request(path: string, init?: RequestInit): Promise<Response>, stop(): Promise<void> }>}
 */
export async function startS3({ publicRead = false } = {}) {
  const folder = serverFolder('s3');
  const credentials = [{ accessKey: ACCESS_KEY, secretKey: SECRET_KEY }];
  const identities = [{ name: 'test', credentials, actions: ['Admin', 'Read', 'Write', 'List'] }];
  if (publicRead) identities.push({ name: 'anonymous', actions: ['Read'] });
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }));

  const ports = await freePorts(PORT_FLAGS.length);
  const endpoint = `http://${HOST}:${ports[0]}`;
  const client = new AwsClient({ accessKeyId: ACCESS_KEY, secretAccessKey: SECRET_KEY, service: 's3', retries: 0 });
  const request = (path, init) => client.fetch(`${endpoint}/${path}`, init);

  const stopServer = await startServer({
    command: [
      findSeaweed(),
      'server',
      `-dir=${folder}`,
      `-ip=${HOST}`,
      `-ip.bind=${HOST}`,
      '-master.telemetry=false',
      '-master.volumeSizeLimitMB=64',
      '-volume.max=32',
      '-s3',
      '-s3.port.iceberg=0',
      '-s3.config=s3.json',
      ...PORT_FLAGS.map((flag, index) => `${flag}=${ports[index]}`),
    ],
    folder,
    // Asked to stop, it takes ten seconds over it.
    stopSignal: 'KILL',
    isReady: () => storesObjects(request),
  });
  const stop = async () => {
    await stopServer();
    removeSockets(ports);
  };
  const env = { AWS_ACCESS_KEY_ID: ACCESS_KEY, AWS_SECRET_ACCESS_KEY: SECRET_KEY };
  return { endpoint, bucket: BUCKET, env, request, stop };
}

/** It takes one write at once, and then holds all others back until it is 15 seconds old. */
async function storesObjects(request) {
  const send = (method, path, body) => request(path, { method, body, signal: AbortSignal.timeout(PROBE_MS) });
  const probe = `${BUCKET}/ready`;
  await send('PUT', BUCKET);
  await send('PUT', probe, 'first');
  return (await send('PUT', probe, 'second')).ok && (await send('DELETE', probe)).ok;
}

/** It makes one for each port, and always in /tmp. */
function removeSockets(ports) {
  const isOurs = (name) => name.startsWith('seaweedfs-') && ports.some((port) => name.endsWith(`-${port}.sock`));
  for (const name of readdirSync('/tmp').filter(isOurs)) rmSync(join('/tmp', name), { force: true });
}
