import { expect, test } from 'vitest';
import { tellOnce } from '../../../../src/app/guard/shell/lines.ts';

const TIMED_OUT = { outcome: 'timed_out', reason: 'timed_out', exitCode: 143 };
const MASKED = { outcome: 'masked_failure', reason: 'exit_masked' };

function lineFor(script: string, output: string, more: object): Promise<string | undefined> {
  return tellOnce({ id: 'run', step: { type: 'command', script, output, ...more } });
}

function masked(...exitCodes: number[]): object {
  return { ending: MASKED, probed: exitCodes.map((exitCode) => ({ command: 'npm test', exitCode })) };
}

test.each([
  ['npx vite', ''],
  ['flask run', ''],
  ['timeout 5 node app.js', 'Server started on port 3000'],
  ['node src/server.js', ''],
  ['npm run build && npm start', ''],
  ['npm run dev 2>&1 | tee dev.log', ''],
  ['npm run dev & sleep 3; curl localhost:3000', ''],
  ['npm run test:watch', ''],
  ['tsc --watch', ''],
  ['docker compose up', ''],
  ['tail -f app.log', ''],
])('nothing is said when `%s` is stopped', async (script, output) => {
  expect(await lineFor(script, output, { ending: TIMED_OUT })).toBeUndefined();
});

test.each([
  ['cd server && npm test', ''],
  ['npm test -- server', ''],
  ['npm test', 'listening on port 3000'],
  ['npm start & npm test', ''],
  ['jest --watchAll=false', ''],
  ['node bench.js --start 5', ''],
  ['npx vite build', ''],
  ['python train.py', 'Running on 4 GPUs'],
])('the agent is told when `%s` is stopped', async (script, output) => {
  expect(await lineFor(script, output, { ending: TIMED_OUT })).toContain('timed out');
});

test.each([
  ['npm test; echo "exit=$?"', 'exit=1', [1]],
  ['npm test || echo "failed with $?"', 'failed with 1', [1]],
  [`npm test | tail; echo \${PIPESTATUS[0]}`, '1', [1]],
  ['git stash; npm test; git stash pop; npm test', '', [1, 0]],
])('`%s` hides nothing', async (script, output, exitCodes) => {
  expect(await lineFor(script, output, masked(...exitCodes))).toBeUndefined();
});

test.each([
  ['npm test | tail; echo $?', '1 skipped\n0', [1]],
  ['npm test; echo $? > status', '', [1]],
  ['npm test; npm test; true', '', [0, 1]],
  ['cd a; npm test; cd ../b; npm test', '', [1, 0]],
])('`%s` hides a failure', async (script, output, exitCodes) => {
  expect(await lineFor(script, output, masked(...exitCodes))).toContain('`npm test` failed (exit 1)');
});

test('a long command is not cut within a character', async () => {
  const line = await lineFor(`node job.js ${'x'.repeat(57)}😀`, '', { ending: TIMED_OUT });
  expect(line).toContain('x…`');
});
