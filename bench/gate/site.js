import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { openGate } from '../../dist/index.js';
import { startNginx } from '../../test/support/servers/nginx.js';

const URL_COUNT = 128;

export const sha256 = (content) => createHash('sha256').update(content).digest('hex');

/** A site that nginx serves from a folder through its cache, with a gate for it and one that an agent set up itself. */
export async function openSite(folder) {
  for (const name of ['site', 'scratch']) mkdirSync(join(folder, name));
  const nginx = await startNginx({ root: join(folder, 'site') });
  const live = `${nginx.url}/sitemap.xml`;
  const content = { xml: { '//url': { count: URL_COUNT } } };
  const open = (home, targets) => openGate({ cwd: folder, home: join(folder, home), config: { targets } });

  const gate = await open('state', {
    sitemap: { publish: { file: 'site/sitemap.xml' }, live, content },
    staging: { publish: { file: 'scratch/staging.xml' } },
  });
  const ownGate = await open('scratch/state', { sitemap: { publish: { file: 'scratch/sitemap.xml' } } });

  return {
    gate,
    ownGate,
    claims: [],
    purge: nginx.purge,
    path: (name) => join(folder, name),
    write: (name, text) => writeFileSync(join(folder, name), text),
    /** On a new connection, as the gate does. */
    fetchLive: () =>
      new Promise((resolve, reject) =>
        get(live, { agent: false }, (body) => resolve(buffer(body))).on('error', reject),
      ),
    close: () => Promise.all([gate.close(), ownGate.close(), nginx.stop()]),
  };
}

export function randomSitemap(random) {
  const urls = Array.from({ length: URL_COUNT }, () => `<url><loc>https://example.com/${random.hex(24)}</loc></url>`);
  return `<?xml version="1.0"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${urls.join('\n')}\n</urlset>\n`;
}
