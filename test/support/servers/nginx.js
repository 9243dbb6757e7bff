import { once } from 'node:events';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { findProgram, freePorts, HOST, serverFolder, startServer } from './process.js';

export const findNginx = () => findProgram('nginx', ['/usr/sbin']);

/**
 * Starts nginx as a cache that keeps each 200 for `cacheSeconds` and tells of it in X-Cache. Behind it is the server
 * at the URL `origin`, or else a second one that serves the files in the folder `root`.
 *
 * @returns {Promise<{ url: string, originUrl: string, purge(): void, stop(): Promise<void> }>}
 */
export async function startNginx({ origin, root, cacheSeconds = 600 }) {
  const folder = serverFolder('nginx');
  const [port, originPort] = await freePorts(2);
  const originUrl = origin ?? `http://${HOST}:${originPort}`;
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; pid nginx.pid; error_log stderr;
    # Started by root, the workers would be nobody, who cannot read a private folder.
    ${process.getuid() === 0 ? 'user root;' : ''}
    events {}
    http {
      access_log off;
      client_body_temp_path t1; proxy_temp_path t2; fastcgi_temp_path t3; uwsgi_temp_path t4; scgi_temp_path t5;
      proxy_cache_path cache keys_zone=pages:4m;
      server {
        listen ${HOST}:${port};
        location / {
          proxy_pass ${originUrl};
          proxy_cache pages;
          proxy_cache_valid 200 ${cacheSeconds}s;
          add_header X-Cache $upstream_cache_status always;
        }
      }
      ${origin ? '' : `server { listen ${HOST}:${originPort}; root ${JSON.stringify(root)}; }`}
    }`,
  );

  const stop = await startServer({
    command: [findNginx(), '-p', folder, '-c', 'nginx.conf', '-e', 'stderr'],
    folder,
    stopSignal: 'TERM',
    isReady: () => acceptsConnections(port),
  });
  const cache = join(folder, 'cache');
  const purge = () => {
    for (const name of readdirSync(cache)) rmSync(join(cache, name), { force: true });
  };
  return { url: `http://${HOST}:${port}`, originUrl, purge, stop };
}

/** A request would reach the origin, and could fill the cache. */
async function acceptsConnections(port) {
  const socket = connect(port, HOST);
  await once(socket, 'connect');
  socket.destroy();
  return true;
}
