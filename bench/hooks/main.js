// Measures what the hooks cost a host, beside the start of Node. docs/benchmarks.md explains the figures.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { describeMachine, median, round } from '../measure.js';
import { HookedSession } from './session.js';

const MEGABYTES = [1, 100];

/** The parts of a turn that make up each row, and its limit in starts of Node. */
const ROWS = {
  'a prompt': { parts: ['prompt'], limit: 2.5 },
  'before a call': { parts: ['before'], limit: 2.5 },
  'after a call': { parts: ['after'], limit: 2.5 },
  'a probed shell call, in all': { parts: ['before', 'shell', 'after'], limit: 5 },
  'a stop that is held': { parts: ['held'], limit: 6 },
  'a stop with no claim': { parts: ['quiet'], limit: 6 },
  'before a compaction': { parts: ['beforeCompaction'], limit: 6 },
  'auditing a summary': { parts: ['summary'], limit: 6 },
  'delivering the correction': { parts: ['correction'], limit: 6 },
};

const { values } = parseArgs({ options: { turns: { type: 'string', default: '30' } } });
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'saydid-bench-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

console.log(describeMachine());
const sessions = MEGABYTES.map((size) => ({
  size,
  session: new HookedSession(join(scratch, `${size}`), size * 1e6),
  turns: [],
}));
for (let turn = 0; turn < Number(values.turns); turn += 1) {
  for (const { session, turns } of sessions) turns.push(session.turn());
}

const nodeMs = median(sessions.flatMap(({ turns }) => turns.map(({ node }) => node)));
console.log(`In multiples of node -e 0, which took ${round(nodeMs)} ms`);
console.table(Object.fromEntries(Object.entries(ROWS).map(([name, row]) => [name, summarise(row)])));

function summarise({ parts, limit }) {
  const ratioOf = (turns) =>
    round(median(turns.map((times) => parts.reduce((sum, part) => sum + times[part], 0))) / nodeMs);
  const ratios = sessions.map(({ size, turns }) => [`${size} MB`, ratioOf(turns)]);
  return { ...Object.fromEntries(ratios), limit, met: ratios.every(([, ratio]) => ratio <= limit) };
}
