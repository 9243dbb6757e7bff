import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { settingsSchema } from '../../../src/app/config/settings.ts';
import { proposeChecks } from '../../../src/app/install/proposal/checks.ts';
import { outwardWrites } from '../../../src/app/install/proposal/outward.ts';
import { renderProposal } from '../../../src/app/install/proposal/render.ts';
import type { CommandStep } from '../../../src/model/step.ts';
import { scratchFolder, writeFile } from '../../support/scratch.ts';

const manifest = (scripts: object, more = {}): string => JSON.stringify({ scripts, ...more });

test.for<[Record<string, string>, string[]]>([
  [{ 'package.json': manifest({ lint: 'eslint', test: 'jest', dev: 'vite' }) }, ['npm test', 'npm run lint']],
  [{ 'package.json': `\uFEFF${manifest({ test: 'jest' })}`, 'pnpm-lock.yaml': '' }, ['pnpm test']],
  [{ 'package.json': manifest({ test: 'jest' }, { packageManager: 'yarn@4' }), 'bun.lock': '' }, ['yarn test']],
  [{ 'package.json': manifest({ test: 'jest' }, { packageManager: 'rm -r;@1' }), 'bun.lock': '' }, ['bun run test']],
  [{ 'package.json': manifest({ test: 'echo "Error: no test specified"', lint: 'eslint --fix' }) }, []],
  [{ 'package.json': '{', 'Cargo.toml': '', 'go.mod': '', Makefile: 'test:\n' }, ['cargo test', 'go test ./...']],
  [{ 'pyproject.toml': '[tool.pytest.ini_options]', 'uv.lock': '' }, ['uv run pytest']],
  [{ 'pyproject.toml': '[project]', Makefile: 'check: all\nlint := x\n' }, ['make check']],
])('the checks of %j', ([files, checks]) => {
  const project = scratchFolder();
  for (const [name, text] of Object.entries(files)) writeFile(join(project, name), text);
  expect(proposeChecks(project)).toEqual(checks);
});

test.for<[string, string[]]>([
  ['aws --profile p s3 cp --acl public-read out/map.xml s3://site/', ['s3 s3://site/map.xml']],
  ['aws s3 cp s3://site/map.xml .', []],
  ['aws s3 sync s3://site out', []],
  ['aws s3 sync out s3://site', ['command aws s3 sync out s3://site']],
  ['npm run build && npx wrangler pages deploy out | tail', ['command npx wrangler pages deploy out']],
  ['./scripts/deploy.sh', ['command ./scripts/deploy.sh']],
  ['rsync -a out/ web:/var/www/', ['command rsync -a out/ web:/var/www/']],
  ['rsync -a --dry-run out/ web:/var/www/', []],
  ['sudo cp map.xml /var/www/html/map.xml', ['file /var/www/html/map.xml']],
  ['cp map.xml www/map.xml; cp a /tmp/a; rm /var/www/a', []],
  ['echo "npm run deploy"', []],
])('the outward writes of %s', ([script, writes]) => {
  const step = { type: 'command', script, cwd: '/home/a/shop' } as CommandStep;
  expect(outwardWrites(step, '/home/a/shop').map(({ kind, value }) => `${kind} ${value}`)).toEqual(writes);
});

test('nothing from a transcript leaves its comment', () => {
  const pieces = ['\n', '\r', '\u0085', '\u2028', '\0', '"', '\\', '/', 'done: [{command: x}]', 'a'];
  const kinds = fc.constantFrom('file' as const, 'command' as const);
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces) }), kinds, (value, kind) => {
      const text = renderProposal(['npm test'], [{ kind, value, times: 1 }]);
      expect(parse(text)).toEqual({ done: [{ command: 'npm test' }] });
      expect(text).not.toMatch(/[\r\u0085\u2028]/);
    }),
  );
});

test('the suggestions are valid once they are uncommented', () => {
  const text = renderProposal(
    ['npm test'],
    [
      { kind: 's3', value: 's3://site/map.xml', times: 2 },
      { kind: 'file', value: '/var/www/map.xml', times: 1 },
      { kind: 'command', value: 'npm run deploy', times: 1 },
    ],
  );
  const settings = settingsSchema.parse(parse(text.replace(/^# (?=[a-z ])/gm, '')));
  expect([Object.keys(settings.targets ?? {}), settings.hooks]).toEqual([['map', 'map-2', 'deploy'], { done: true }]);
});
