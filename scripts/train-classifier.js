// Trains the monitor's classifier, and prints its cross-validated accuracy.
//
//   node scripts/train-classifier.js <folder of .jsonl or .jsonl.gz runs> [--pool <regex>] [--write]
//
// A run needs `source`, `task` and `label.success`. --pool adds rows for the sources that it matches, taken together.
// With --write, the weights in src/ are replaced.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'tsdown';

const options = { pool: { type: 'string' }, write: { type: 'boolean' } };
const { values, positionals } = parseArgs({ allowPositionals: true, options });
if (positionals.length !== 1) {
  console.error('Usage: node scripts/train-classifier.js <folder of runs> [--pool <regex>] [--write]');
  process.exit(2);
}

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const outDir = mkdtempSync(join(tmpdir(), 'saydid-train-'));
try {
  // Training uses the monitor's own TypeScript, which Node 20 cannot import.
  await build({ config: false, entry: here('train/main.js'), outDir, dts: false, logLevel: 'error' });
  const { main } = await import(pathToFileURL(join(outDir, 'main.mjs')).href);
  const weightsFile = values.write ? here('../src/monitor/classifier/weights.ts') : undefined;
  await main(positionals[0], { pool: values.pool, weightsFile });
} finally {
  rmSync(outDir, { recursive: true, force: true });
}
