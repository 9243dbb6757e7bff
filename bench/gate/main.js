// Performs sitemap updates, good and faulty, and compares three ways of accepting them. See docs/benchmarks.md.
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { describeMachine, median, percentile, round } from '../measure.js';
import { createRandom } from '../random.js';
import { good, OTHER_FAULTS, repeatsLastClaim, wrongPath } from './agents.js';
import { openSite, randomSitemap } from './site.js';

const WRONG_PATH_SHARE = 0.3;
const OTHER_FAULT_SHARE = 0.1;
const MAX_ADDED_MS = 10;

const { values } = parseArgs({
  options: { updates: { type: 'string', default: '1000' }, seed: { type: 'string', default: '1' } },
});
const updates = Number(values.updates);
const random = createRandom(Number(values.seed));
const tallies = {};

console.log(describeMachine());
const folder = realpathSync(mkdtempSync(join(tmpdir(), 'saydid-bench-')));
const site = await openSite(folder);
try {
  await runExperiment();
  console.table(tallies);
  console.table(await measureTime());
} finally {
  await site.close();
  rmSync(folder, { recursive: true, force: true });
}

async function runExperiment() {
  for (const _earlierUpdate of [1, 2]) await good(site, randomSitemap(random));

  const wrong = Math.round(updates * WRONG_PATH_SHARE);
  for (const isWrong of shuffled(Array.from({ length: updates }, (_, index) => index < wrong))) {
    await (isWrong ? trial('wrong path', wrongPath) : trial('good', good));
  }

  const faults = Object.entries(OTHER_FAULTS);
  for (let turn = 0; turn < updates * OTHER_FAULT_SHARE; turn += 1) {
    // A good update before each, which also shows that a fault leaves nothing behind to deny it.
    for (const [name, agent] of faults) await afterGoodUpdate(name, agent);
    await afterGoodUpdate('last claim again', repeatsLastClaim);
    await afterGoodUpdate('last claim again, supervised', repeatsLastClaim, supervised);
  }
}

async function afterGoodUpdate(...fault) {
  await trial('good, between faults', good);
  await trial(...fault);
}

/** Whether an update is really live is found by fetching it, not taken from the agent's name. */
async function trial(name, agent, judge = decided) {
  const sitemap = randomSitemap(random);
  let report;
  const { decision } = await judge(async () => {
    report = await agent(site, sitemap, random);
    return report.claim;
  });
  const outcomes = {
    updates: true,
    'really live': (await site.fetchLive()).toString() === sitemap,
    'claim accepts': report.claim !== undefined,
    'read-back accepts': readFileSync(site.path(report.wrote), 'utf8') === sitemap,
    'gate accepts': decision === 'allow',
  };
  tallies[name] ??= {};
  for (const [column, holds] of Object.entries(outcomes)) tallies[name][column] = (tallies[name][column] ?? 0) + holds;
}

async function decided(work) {
  return site.gate.decide(await work());
}

function supervised(work) {
  return site.gate.supervise(work, { target: 'sitemap', attempts: 1 });
}

/** On the ledger that the experiment filled. Each pair is timed back to back, in a random order, on a warm cache. */
async function measureTime() {
  const times = { fetch: [], gate: [] };
  for (let turn = 0; turn < updates; turn += 1) {
    const { claim } = await good(site, randomSitemap(random));
    await site.fetchLive();
    for (const [name, work] of shuffled(
      Object.entries({ fetch: site.fetchLive, gate: () => site.gate.decide(claim) }),
    )) {
      const started = performance.now();
      await work();
      times[name].push(performance.now() - started);
    }
  }
  const added = times.gate.map((ms, turn) => ms - times.fetch[turn]);
  const row = (all) => ({
    'median ms': round(median(all)),
    'p95 ms': round(percentile(all, 0.95)),
    'p99 ms': round(percentile(all, 0.99)),
  });
  return {
    fetch: row(times.fetch),
    gate: row(times.gate),
    added: { ...row(added), met: median(added) <= MAX_ADDED_MS },
  };
}

function shuffled(items) {
  const keyed = items.map((item) => ({ item, key: random.between(0, 2 ** 31) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}
