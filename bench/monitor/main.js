// Measures what the monitor costs an agent, through the plain interface. docs/benchmarks.md explains the figures.
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { openWatch } from '../../dist/index.js';
import { describeMachine, median, percentile, round } from '../measure.js';
import { GOAL, healthySteps } from './steps.js';

const STEPS = 10_100;
const RUNS = 3;
const MODEL_MS = 200;
const LOOP_STEPS = 200;
const FORMAT = { say: (content) => ({ role: 'user', content }) };

const scratch = mkdtempSync(join(tmpdir(), 'saydid-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const open = (options) => openWatch({ goal: GOAL, cwd: scratch, home: join(scratch, 'state'), config: {}, ...options });

console.log(describeMachine());
// The loop comes first, so that it pays for cold code as a real agent does.
const loop = await measureLoop();
const runs = [];
for (let seed = 1; seed <= RUNS; seed += 1) runs.push(await measureSteps(seed));

const pooled = (name, from, to) => runs.flatMap((run) => run[name].slice(from, to));
const row = (times) => ({ 'median ms': Number(median(times).toFixed(3)), 'p99 ms': round(percentile(times, 0.99)) });
console.table({
  'floor: hash the step': row(pooled('floor')),
  'observe() returns': row(pooled('observe')),
  'a step, assessed': row(pooled('assessed')),
  '  steps 0 to 200': row(pooled('assessed', 0, 200)),
  '  steps 9,900 to 10,100': row(pooled('assessed', -200)),
  'and read for the audit': row(pooled('audited')),
});
console.table({ 'heap MB': { 'at step 1,000': runs.at(-1).heap[0], 'at step 10,000': runs.at(-1).heap[1] } });
console.table({ [`a loop with a ${MODEL_MS} ms model`]: loop });
console.log(`Interventions in these healthy runs: ${runs.reduce((sum, run) => sum + run.interventions, 0)}`);

/** From handing a step over until its assessment arrives, and until the audit has read it on the turn after. */
async function measureSteps(seed) {
  const run = { floor: [], observe: [], assessed: [], audited: [], heap: [], interventions: 0 };
  let onAssessed;
  const watch = await open({ onAssessment: (assessment) => onAssessed(assessment) });
  for (const step of healthySteps(STEPS, seed)) {
    const beforeFloor = performance.now();
    createHash('sha256').update(JSON.stringify(step)).digest();
    const assessment = new Promise((resolve) => {
      onAssessed = resolve;
    });
    const started = performance.now();
    watch.observe(step);
    const returned = performance.now();
    const { level, step: index } = await assessment;
    run.assessed.push(performance.now() - started);
    await nextTurn();
    run.audited.push(performance.now() - started);
    run.observe.push(returned - started);
    run.floor.push(started - beforeFloor);
    if (level > 0) run.interventions += 1;
    if (index === 1000 || index === 10_000) run.heap.push(heapMb());
  }
  await watch.close();
  return run;
}

/** The two loops take turns, step by step. */
async function measureLoop() {
  const watch = await open();
  const history = [];
  const totals = { bare: 0, watched: 0 };
  for (const step of healthySteps(LOOP_STEPS)) {
    history.push({ role: 'assistant', content: step.thought }, { role: 'tool', content: step.output });
    totals.bare += await timed(() => sleep(MODEL_MS));
    totals.watched += await timed(async () => {
      watch.observe(step);
      await watch.steer(history, FORMAT);
      await sleep(MODEL_MS);
    });
  }
  await watch.close();
  const [bare, watched] = [totals.bare / LOOP_STEPS, totals.watched / LOOP_STEPS];
  return { 'bare ms': round(bare), 'watched ms': round(watched), 'added %': round((watched / bare - 1) * 100) };
}

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

function heapMb() {
  globalThis.gc();
  return round(process.memoryUsage().heapUsed / 1e6);
}
