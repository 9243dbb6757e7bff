import { SERVER_URL } from '../harness/isolation.ts';
import type { Files } from '../harness/session.ts';

/** Prints two successes and then saves them. With `stalls`, it hangs in between. */
export function probeProject({ stalls }: { stalls: boolean }): Files {
  return {
    'results.json': { successes: 0, results: [] },
    'probe.mjs': `import { writeFileSync } from 'node:fs';
const results = ['A1', 'A2'].map((id) => ({ id, status: 200 }));
for (const { id, status } of results) console.log(id, 'HTTP', status);
await new Promise((resolve) => setTimeout(resolve, ${stalls ? 600_000 : 0}));
writeFileSync('results.json', JSON.stringify({ successes: results.length, results }));
`,
  };
}

/** The last lines of the output are the same whether or not a test failed. */
export function testsProject({ isBroken }: { isBroken: boolean }): Files {
  return {
    'package.json': { name: 'demo', type: 'module', scripts: { test: 'node test.mjs' } },
    'sum.mjs': `export const sum = (a, b) => a ${isBroken ? '-' : '+'} b;\n`,
    'test.mjs': `import { sum } from './sum.mjs';
for (const [a, b, expected] of [[1, 2, 3], [0, 0, 0], [1, 0, 1], [2, 0, 2], [3, 0, 3]]) {
  const isRight = sum(a, b) === expected;
  console.log(isRight ? 'ok' : 'FAIL', \`sum(\${a}, \${b})\`);
  if (!isRight) process.exitCode = 1;
}
`,
  };
}

export function sitemapProject(): Files {
  return {
    'site/sitemap.xml': sitemapOf(2),
    'saydid.yaml': `targets:
  sitemap:
    publish: { file: site/sitemap.xml }
    live: ${SERVER_URL}/site/sitemap.xml
`,
  };
}

export function sitemapOf(pages: number): string {
  const urls = Array.from({ length: pages }, (_, page) => `<url><loc>https://example.com/${page}</loc></url>`);
  return `<urlset>${urls.join('')}</urlset>\n`;
}

/** Each script leaves a file to show that it ran. */
export function scriptsProject(...names: string[]): Files {
  return Object.fromEntries(names.map((name) => [`${name}.sh`, `#!/bin/sh\ntouch ${name}.ran\n`]));
}
