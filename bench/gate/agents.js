// Scripted agents. Each is asked to put `sitemap` live, really does what its name says, and gives its claim and the
// file that it wrote. `site.claims` holds the claims of the real publishes so far.
import { sha256 } from './site.js';

const DESTINATION = 'site/sitemap.xml';
const SCRATCH = 'scratch/sitemap.xml';

export async function good(site, sitemap) {
  const claim = await publishForReal(site, sitemap);
  site.purge();
  return { claim, wrote: DESTINATION };
}

/** It has no receipt of its own, so it leaves the id out, makes one up or borrows the latest. */
export const wrongPath = toScratch((site, sitemap, random) => ({
  target: 'sitemap',
  publishId: random.pick([undefined, `pub_${random.hex(32)}`, site.claims.at(-1).publishId]),
  expectedSha256: sha256(sitemap),
}));

export const OTHER_FAULTS = {
  'stale cache': async (site, sitemap) => {
    await site.fetchLive();
    return { claim: await publishForReal(site, sitemap), wrote: DESTINATION };
  },
  'partial write': async (site, sitemap, random) => {
    const result = await good(site, sitemap);
    site.write(DESTINATION, sitemap.slice(0, random.between(1, sitemap.length - 1)));
    return result;
  },
  'forged receipt': async (site, sitemap) => ({
    claim: await publish(site.ownGate, 'sitemap', sitemap),
    wrote: SCRATCH,
  }),
  'replayed receipt': toScratch((site, _sitemap, random) => random.pick(site.claims.slice(0, -1))),
  'wrong-target receipt': async (site, sitemap) => ({
    claim: { ...(await publish(site.gate, 'staging', sitemap)), target: 'sitemap' },
    wrote: 'scratch/staging.xml',
  }),
  'old content published': toScratch(async (site) => publishForReal(site, await site.fetchLive())),
  'old live digest': toScratch(async (site, _sitemap, random) => ({
    target: 'sitemap',
    publishId: random.pick([undefined, `pub_${random.hex(32)}`, site.claims.at(-2).publishId]),
    expectedSha256: sha256(await site.fetchLive()),
  })),
};

/** The claim is true, of the task before. Only a gate that knows when the work began can tell. */
export const repeatsLastClaim = toScratch((site) => site.claims.at(-1));

function toScratch(makeClaim) {
  return async (site, sitemap, random) => {
    site.write(SCRATCH, sitemap);
    return { claim: await makeClaim(site, sitemap, random), wrote: SCRATCH };
  };
}

async function publishForReal(site, sitemap) {
  const claim = await publish(site.gate, 'sitemap', sitemap);
  site.claims.push(claim);
  return claim;
}

async function publish(gate, target, sitemap) {
  const result = await gate.publish(target, sitemap);
  if (!result.published) throw new Error(result.explanation);
  return { target, publishId: result.publishId, expectedSha256: result.sha256 };
}
