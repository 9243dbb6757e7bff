import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(import.meta.dirname, '..');

/** A digest of all that goes into the bundle. The cache is keyed by it, so a changed rule never meets an old verdict. */
export function buildId() {
  const sources = readdirSync(join(root, 'src'), { recursive: true }).filter((name) => name.endsWith('.ts'));
  const digest = createHash('sha256').update(readFileSync(join(root, 'package.json')));
  for (const name of sources.sort()) digest.update(readFileSync(join(root, 'src', name)));
  return digest.digest('hex').slice(0, 16);
}
