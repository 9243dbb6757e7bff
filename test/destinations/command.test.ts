import { existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { publish } from '../../src/app/publish/publish.ts';
import { sha256 } from '../../src/signing/keys.ts';
import { createSite, NEW, OLD, OTHER, publishAround, read, receiptOf, serveFile } from '../publish/support.ts';
import { scratchFolder } from '../support/scratch.ts';

const COPY = 'cp "$SAYDID_FILE" site/';

async function createDeployedSite(command: string, timeout = '30s', settings = (_url: string): object => ({})) {
  const folder = scratchFolder();
  const { url, requests } = await serveFile(join(folder, 'site', 'page.xml'));
  return { ...(await createSite({ publish: { command, timeout }, live: url, ...settings(url) }, folder)), requests };
}

test('the script gets a private copy and the ids, in the folder of the config', async () => {
  const report =
    'printenv SAYDID_PUBLISH_ID SAYDID_SHA256 SAYDID_TARGET SAYDID_FILE; ls -ld "$(dirname "$SAYDID_FILE")"';
  const { project, folder, file } = await createDeployedSite(`${COPY} && { ${report}; } > seen`);
  const receipt = receiptOf(await publish(project, 'page', NEW, { key: '$(touch injected)' }));
  const [publishId, digest, target, copy, listing] = read(join(folder, 'seen')).split('\n');

  expect(receipt).toMatchObject({ previousSha256: sha256(OLD), changed: true, warnings: [] });
  expect(read(file)).toBe(NEW);
  expect([publishId, digest, target]).toEqual([receipt.publishId, sha256(NEW), 'page']);
  expect(listing).toMatch(/^drwx------/);
  expect([existsSync(dirname(copy)), existsSync(join(folder, 'injected'))]).toEqual([false, false]);
});

test('the plain live URL is never fetched', async () => {
  const { project, requests } = await createDeployedSite(`${COPY}; exit 1`);
  await publish(project, 'page', NEW);
  expect(requests.map((url) => url.startsWith('/page.xml?'))).toEqual([true, true, true]);
});

test('the baseline comes from the origin where there is one', async () => {
  const { project, requests } = await createDeployedSite(COPY, '30s', (url) => ({ origin: `${url}.origin` }));
  await publish(project, 'page', NEW);
  expect(new Set(requests)).toEqual(new Set(['/page.xml.origin']));
});

test('the script is not run if nothing would change, or if the baseline has changed or is unreadable', async () => {
  const site = await createDeployedSite('touch ran', '30s', () => ({ maxBytes: 1000 }));
  expect(await publish(site.project, 'page', OLD)).toMatchObject({ changed: false });
  const result = await publishAround(site, NEW, (write) => {
    writeFileSync(site.file, OTHER);
    return write();
  });
  expect(result).toMatchObject({ reason: 'changed_meanwhile' });
  writeFileSync(site.file, 'x'.repeat(1001));
  expect(await publish(site.project, 'page', NEW)).toMatchObject({ reason: 'baseline_unreadable' });
  expect(existsSync(join(site.folder, 'ran'))).toBe(false);
});

test.each([
  ['fails', 'echo "quota exceeded" >&2; exit 3', /quota exceeded.*Check whether it happened/],
  ['hides a failure', 'cp missing site/ | cat', /did not succeed.*Check whether it happened/],
  ['writes a part and fails', 'echo part > site/page.xml; exit 1', /neither this content nor/],
])('a script that %s gets no receipt', async (_, command, explanation) => {
  const { project } = await createDeployedSite(command);
  expect(await publish(project, 'page', NEW)).toMatchObject({
    reason: 'write_unconfirmed',
    explanation: expect.stringMatching(explanation),
  });
});

test.each([
  ['fails', 'exit 3'],
  ['times out', 'sleep 60'],
])('a script that %s after its effect gets a receipt and a warning', async (_, ending) => {
  const { project } = await createDeployedSite(`${COPY}; ${ending}`, '3s');
  expect(await publish(project, 'page', NEW)).toMatchObject({
    published: true,
    previousSha256: sha256(OLD),
    warnings: [expect.stringContaining('The destination holds the content all the same.')],
  });
});
