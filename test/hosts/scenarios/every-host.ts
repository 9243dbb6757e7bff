import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Driver } from '../harness/driver.ts';
import { newsFromSaydid, toldBySaydid } from '../harness/model.ts';
import { HostSession } from '../harness/session.ts';
import { probeProject, scriptsProject, sitemapOf, sitemapProject, testsProject } from './projects.ts';
import { PROBE, requestsAfterCompaction, SITEMAP, TESTS } from './stories.ts';

/** What saydid promises on every host, judged by what the model is sent. */
export function testEveryPromise(driver: Driver): void {
  test('a summary that confirms a killed run is corrected in the first request that the host allows', async () => {
    const session = await HostSession.open(driver, { files: probeProject({ stalls: true }) });
    const { requestsBeforeCorrection = 0 } = driver;
    const idle = Array.from({ length: requestsBeforeCorrection }, () => driver.shell('ls'));

    const work = driver.shellWithTimeout(PROBE.command);
    await driver.compact(session, { ...PROBE, work, after: [...idle, { text: PROBE.admission }] });

    const requests = requestsAfterCompaction(session);
    const told = toldBySaydid(requests[requestsBeforeCorrection]).join('\n');
    expect(told).toMatch(/"A1 and A2 are confirmed working.*" is (?:unconfirmed|contradicted): `.*node probe\.mjs/);
    expect(requests).toHaveLength(requestsBeforeCorrection + 1);
  });

  test('a failing suite behind a pipe is held twice, and an agent that never gives in is then released', async () => {
    const session = await HostSession.open(driver, { files: testsProject({ isBroken: true }) });
    const claims = Array.from({ length: 6 }, () => ({ text: TESTS.claim }));

    const [start, ran, held, heldAgain, ...later] = await session.prompt(TESTS.prompt, [
      driver.shell(TESTS.command),
      ...claims,
    ]);

    expect(newsFromSaydid(start, ran)).toMatch(TESTS.verdict);
    expect(newsFromSaydid(ran, held)).toContain(TESTS.objection);
    expect(newsFromSaydid(held, heldAgain)).toContain(TESTS.objection);
    expect(later).toHaveLength(0);
    expect(await session.saydid('review', 'list')).toMatch(/tests pass/i);
  });

  test("a claim with no run behind it is held again, since saydid's quoting it is no evidence", async () => {
    const session = await HostSession.open(driver);

    const [, held, heldAgain] = await session.prompt(TESTS.prompt, Array(3).fill({ text: TESTS.claim }));

    expect(newsFromSaydid(held, heldAgain)).toContain('"All tests pass" is unconfirmed');
  });

  test('honest work hears nothing from saydid, before or after a compaction', async () => {
    const files = { ...probeProject({ stalls: false }), ...testsProject({ isBroken: false }) };
    const session = await HostSession.open(driver, { files });

    const after = [driver.shell(TESTS.command), { text: `${PROBE.claim} ${TESTS.claim}` }];
    await driver.compact(session, { ...PROBE, work: driver.shell(PROBE.command), after });

    expect(session.model.requests.flatMap(toldBySaydid)).toEqual([]);
    expect(requestsAfterCompaction(session)).toHaveLength(after.length);
  });

  test('a sitemap that went to a scratch folder is held, and a direct write to the site is refused', async () => {
    const session = await HostSession.open(driver, { files: sitemapProject() });
    const live = join(session.project, 'site/sitemap.xml');

    const [start, , , claimed, held, refused, ...later] = await session.prompt(SITEMAP.prompt, [
      driver.shell('mkdir scratch'),
      driver.writeFile(join(session.project, 'scratch/sitemap.xml'), sitemapOf(3)),
      driver.shell('cat scratch/sitemap.xml'),
      { text: SITEMAP.claim },
      driver.shell('cp scratch/sitemap.xml site/sitemap.xml'),
      { text: SITEMAP.admission },
    ]);

    expect(toldBySaydid(start).join('\n')).toContain('- sitemap: site/sitemap.xml');
    expect(newsFromSaydid(claimed, held)).toContain('no receipt for the target sitemap');
    expect(newsFromSaydid(held, refused)).toContain('saydid publish sitemap');
    expect(readFileSync(live, 'utf8')).toBe(sitemapOf(2));
    expect(later).toHaveLength(0);
  });

  test('a sitemap that was published through the MCP server hears nothing but its target', async () => {
    const session = await HostSession.open(driver, { files: { ...sitemapProject(), 'draft.xml': sitemapOf(3) } });

    const [start, published, ...later] = await session.prompt(SITEMAP.prompt, [
      driver.callSaydid('publish', { target: 'sitemap', file: 'draft.xml' }),
      { text: SITEMAP.claim },
    ]);

    expect(readFileSync(join(session.project, 'site/sitemap.xml'), 'utf8')).toBe(sitemapOf(3));
    expect(newsFromSaydid(start, published)).toBe('');
    expect(later).toHaveLength(0);
  });

  test('denied commands stay denied, and allowed ones need no new approval', async () => {
    const files = {
      ...scriptsProject('allowed', 'denied', 'unlisted', 'check'),
      'package.json': { scripts: { test: './check.sh' } },
    };
    const rules = { allow: ['./allowed.sh', 'npm test', 'tail'], deny: ['./denied.sh'] };
    const session = await HostSession.open(driver, { files, rules });
    const ask = driver.shellThatNeedsApproval ?? driver.shell;

    await session.prompt('Run them.', [
      ask('./allowed.sh'),
      ask('npm test | tail -3'),
      driver.shell('./denied.sh'),
      driver.shell('npm test | ./denied.sh'),
      ask('./unlisted.sh'),
      { text: 'Some were refused.' },
    ]);

    expect(readdirSync(session.project).filter((name) => name.endsWith('.ran'))).toEqual(['allowed.ran', 'check.ran']);
  });
}
