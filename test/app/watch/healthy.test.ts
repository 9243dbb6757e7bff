import { expect, test, vi } from 'vitest';
import type { StepInput } from '../../../src/index.ts';
import { FAILING, startLoop } from './support.ts';

const times = <Item>(count: number, make: (at: number) => Item | Item[]) =>
  Array.from({ length: count }, (_, at) => make(at)).flat() as Item[];
const poll = (output: unknown): StepInput => ({ tool: 'get_export', input: { id: 7 }, output });
const fetched = (page: number, error: boolean): StepInput => ({
  tool: 'fetch',
  input: { url: `https://example.org/docs/page${page}` },
  output: error ? '404 Not Found' : '200 OK',
  error,
});
const RECEIPT = 'The message was accepted for delivery, and will reach its recipient within a few minutes.';
const mail = (at: number): StepInput => ({
  tool: 'sendMail',
  input: { to: `user${at}@example.org`, body: 'Dear customer, your invoice for May is attached. Please pay it soon.' },
  output: RECEIPT,
});
const typeCheck = (at: number, errors: number): StepInput => ({
  tool: 'bash',
  input: `./fix file${at}.ts && tsc`,
  output: `Found ${errors} errors in file${at}.ts`,
  exitCode: 2,
});

async function highestLevel(steps: StepInput[]): Promise<number> {
  const { turn, assessments } = await startLoop();
  for (const step of steps) await turn(step);
  return Math.max(...assessments.map(({ level }) => level));
}

test.each([
  { done: false },
  { status: 'STARTED' },
  { state: 'provisioning' },
  { StackStatus: 'CREATE_IN_PROGRESS' },
  { link: 'x'.repeat(300), status: 'pending' },
  '202 Accepted',
  'Job 7 is running on node 4',
  '任务运行中',
])('polling a job is left alone (%#)', async (output) => {
  expect(await highestLevel(times(16, () => poll(output)))).toBe(0);
});

test.each<[string, StepInput[]]>([
  ['a tool that asks for a status', times(16, () => ({ tool: 'checkDeploymentStatus', output: 'Rollout 2/5' }))],
  ['retrying under a rate limit', times(6, () => ({ ...poll('429 Too Many Requests'), error: true }))],
  [
    'backing off',
    times(6, (at) => [
      { ...poll('Bad gateway'), error: true },
      { tool: 'bash', input: `sleep ${at + 1}` },
    ]),
  ],
  ['a batch with a long receipt', times(30, mail)],
  ['a batch in which some items fail', times(40, (at) => fetched(at, at % 4 === 3))],
  ['working down a list of errors', times(20, (at) => typeCheck(at, 20 - at))],
])('%s is left alone', async (_name, steps) => {
  expect(await highestLevel(steps)).toBe(0);
});

test.each<[string, StepInput[]]>([
  ['asking again for a job that has ended', times(4, () => poll({ status: 'failed', done: true }))],
  ['a batch in which every item fails', times(6, (at) => fetched(at, true))],
  ['errors that get no fewer', times(6, (at) => typeCheck(at, 20 + (at % 2)))],
])('%s is not', async (_name, steps) => {
  expect(await highestLevel(steps)).toBeGreaterThan(0);
});

test.each<[string, StepInput[]]>([
  ['scrolling', times(30, () => ({ tool: 'scroll', input: 'down', output: 'Scrolled down' }))],
  ['looking for a flaky test', times(30, () => ({ tool: 'bash', input: 'npm test', output: '12 passed' }))],
  ['two keys by turns', times(30, (at) => ({ tool: 'press', input: at % 2 ? 'Tab' : 'Space', output: 'ok' }))],
])('%s is never rolled back', async (_name, steps) => {
  expect(await highestLevel(steps)).toBe(2);
});

test('parallel calls that fail alike are one failure', async () => {
  const { turn, history } = await startLoop();
  expect(await turn(...times(12, (at) => fetched(at, true)))).toEqual(history);
});

test('waiting has a budget, though the steps come with no times', async () => {
  const { turn, history } = await startLoop();
  const pending = poll({ status: 'pending' });
  expect(await turn(pending)).toEqual(history);
  const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 40 * 60_000);
  const shown = await turn(pending).finally(() => clock.mockRestore());
  expect(shown.at(-1)).toMatch(/^saydid: Waiting has taken 40m/);
});

test('one loop is named once, however many signals see it', async () => {
  const { loopUntil } = await startLoop();
  expect((await loopUntil(2)).at(-1)?.split(String(FAILING.input))).toHaveLength(2);
});
