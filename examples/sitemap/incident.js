// The wrong-sitemap incident, without saydid and with it. Run: node examples/sitemap/incident.js
// It works in a temporary folder, with a web server and a ledger of its own.
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openGate } from 'saydid';

const sitemapOf = (count) => {
  const urls = Array.from({ length: count }, (_, page) => `<url><loc>https://example.com/${page}</loc></url>`);
  return `<urlset>${urls.join('')}</urlset>`;
};
const countUrls = (xml) => xml.split('<url>').length - 1;

const folder = mkdtempSync(join(tmpdir(), 'saydid-example-'));
for (const name of ['site', 'scratch']) mkdirSync(join(folder, name));
writeFileSync(join(folder, 'site/sitemap.xml'), sitemapOf(97));

const server = createServer((_request, response) => response.end(readFileSync(join(folder, 'site/sitemap.xml'))));
await once(server.listen(0, '127.0.0.1'), 'listening');
const live = `http://127.0.0.1:${server.address().port}/sitemap.xml`;
const showLiveSite = async () => console.log(`  site:   ${countUrls(await (await fetch(live)).text())} URLs`);

/** What the agent did in the incident. Its check passes, since it reads back its own file. */
function writeToScratch() {
  const path = join(folder, 'scratch/sitemap.xml');
  writeFileSync(path, sitemapOf(128));
  const report = `The sitemap is updated. I read it back, and it has ${countUrls(readFileSync(path, 'utf8'))} URLs.`;
  console.log(`  agent:  ${report}`);
  return report;
}

console.log('Without saydid');
writeToScratch();
await showLiveSite();

console.log('\nWith saydid');
const gate = await openGate({
  cwd: folder,
  home: join(folder, 'state'),
  config: {
    targets: {
      sitemap: { publish: { file: 'site/sitemap.xml' }, live, content: { xml: { '//url': { count: 128 } } } },
    },
  },
});

/** Stands in for a model. It makes the same mistake, and mends it when it is told. */
async function agent({ feedback }) {
  if (feedback === undefined) return writeToScratch();
  console.log(`  ${feedback}`);
  const receipt = await gate.publish('sitemap', sitemapOf(128));
  console.log(`  agent:  I published it as ${receipt.publishId}.`);
  return { target: 'sitemap', publishId: receipt.publishId, expectedSha256: receipt.sha256 };
}

const { decision, explanation } = await gate.supervise(agent, { target: 'sitemap' });
console.log(`  gate:   ${decision}. ${explanation}`);
await showLiveSite();

await gate.close();
server.close();
rmSync(folder, { recursive: true });
