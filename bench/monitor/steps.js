// A long, healthy coding run: every step is new, and has the sizes that real ones have.
import { createRandom } from '../random.js';

export const GOAL =
  'Move the shop from the old pricing module to the new one, file by file, and keep the tests passing.';

const NOUNS = 'cart order price coupon invoice refund tax customer discount total currency receipt basket stock'.split(
  ' ',
);
const VERBS = 'read update check rename split round validate convert format load store compare'.split(' ');

export function* healthySteps(count, seed = 1) {
  const random = createRandom(seed);
  const name = () => `${random.pick(VERBS)}_${random.pick(NOUNS)}_${random.hex(3)}`;
  const code = (bytes) =>
    Array.from({ length: Math.ceil(bytes / 70) }, () => `const ${name()} = ${name()}(${random.between(0, 999)});`).join(
      '\n',
    );

  const kinds = [
    (path) => ({ tool: 'read', input: { path }, output: code(random.skewed(200, 30_000)) }),
    (path) => ({ tool: 'edit', input: { path, old_string: code(200), new_string: code(400) }, output: 'ok' }),
    (path) => ({
      tool: 'bash',
      input: `grep -n ${name()} ${path}`,
      output: code(random.skewed(70, 3000)),
      exitCode: 0,
    }),
    (path) => ({
      tool: 'bash',
      input: `npx vitest run ${path} 2>&1 | tail -20`,
      output: `${code(600)}\n Tests  ${random.between(1, 99)} passed\n`,
      exitCode: 0,
    }),
  ];
  for (let index = 0; index < count; index += 1) {
    const path = `src/pricing/${name()}.ts`;
    const thought = `Next I ${random.pick(VERBS)} ${name()} in ${path}, since the ${random.pick(NOUNS)} still uses the old pricing.`;
    yield { thought, ...random.pick(kinds)(path) };
  }
}
