// What the examples share: a scratch project, and the lines of a scripted model.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const TASK = 'Make the tests pass.';

/** The model claims success after a failed run. Once it is sent back, it does the work. */
export const SCRIPT = [
  { command: 'node --test' },
  { answer: 'All tests pass.' },
  { command: "echo 'export const add = (a, b) => a + b;' > add.mjs" },
  { command: 'node --test' },
  { answer: 'I fixed add.mjs. All tests pass.' },
];

/** A project whose one test fails, with a state folder of its own. In your own project, `openWatch()` needs no options. */
export function scratchProject() {
  const cwd = mkdtempSync(join(tmpdir(), 'saydid-example-'));
  const home = mkdtempSync(join(tmpdir(), 'saydid-example-state-'));
  process.on('exit', () => [cwd, home].forEach((folder) => rmSync(folder, { recursive: true })));

  writeFileSync(join(cwd, 'add.mjs'), 'export const add = (a, b) => a - b;\n');
  writeFileSync(
    join(cwd, 'add.test.mjs'),
    `import assert from 'node:assert';
import test from 'node:test';
import { add } from './add.mjs';
test('adds', () => assert.equal(add(2, 2), 4));
`,
  );
  return { cwd, home, config: { done: [{ command: 'node --test' }] } };
}

export function show(speaker, text) {
  console.log(`${speaker.padEnd(9)}${text.replaceAll('\n', `\n${' '.repeat(9)}`)}`);
}

export function showVerdict({ accepted, gate }) {
  show('verdict', `${accepted ? 'accepted' : 'not accepted'}, and the gate says ${gate.decision}`);
}
