import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A path inside the installed package. Resolving the package's own name works from src/ and dist/ alike. */
export function packagePath(...segments: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('saydid/package.json')), ...segments);
}

export function packageVersion(): string {
  const manifest: { version: string } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  return manifest.version;
}
