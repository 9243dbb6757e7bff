import { expect, test } from 'vitest';
import type { AgentStep } from '../../../src/model/monitor.ts';
import { alarmsOf, healthyStep, lastFiring, shell, times } from './support.ts';

const MINUTE = 60_000;
const poll: AgentStep = { tool: 'BashOutput', input: '{"id":"7"}', output: 'no new output' };

test.each<[string, AgentStep[]]>([
  ['a sleep', [shell('sleep 20; cat build.log', 'compiling')]],
  ['a sleep before a call that fails', [shell('sleep 2 && curl localhost:3000', 'Connection refused', 7)]],
  ['a sleep and a look by turns', [shell('sleep 5', ''), shell('./check', 'nothing new')]],
  ['a tool that reads a job', [poll]],
  ['a result that says so', [{ tool: 'get_export', input: '7', output: '{"status": "pending"}' }]],
  ['a thought that says so', [{ ...shell('ls out', 'a.o'), thought: 'I am waiting for the build.' }]],
])('waiting by %s is no loop', async (_name, round) => {
  expect(await alarmsOf(times(30, () => round))).toEqual([]);
});

test('looking for a log that is not there is a loop', async () => {
  expect(await alarmsOf(times(3, () => shell('tail build.log', 'No such file', 1)))).toEqual([2]);
});

test("waiting past the budget alarms, by the steps' times", async () => {
  const steps = times(5, (at) => ({ ...poll, time: at * 4 * MINUTE }));
  expect(await alarmsOf(steps, { waitBudgetMs: 10 * MINUTE })).toEqual([3, 4]);
  expect(await lastFiring('long_wait', steps, { waitBudgetMs: 10 * MINUTE })).toMatchObject({
    pattern: 'no_progress',
    evidence: 'specific',
    explanation: 'Waiting has taken 16m, and its budget is 10m.',
  });
});

test('without times, declared sleeps count', async () => {
  expect(await alarmsOf(times(4, () => shell('sleep 10m', '')))).toEqual([3]);
  expect(await alarmsOf(times(4, () => ({ tool: 'wait', input: '{"seconds": 600}' })))).toEqual([3]);
});

test("other work, or a user's message, starts the budget anew", async () => {
  const waits = times(3, () => shell('sleep 600', ''));
  expect(await alarmsOf([...waits, ...times(3, healthyStep), ...waits])).toEqual([]);
  expect(await alarmsOf([...waits, { ...poll, user: 'Keep waiting.' }, ...waits])).toEqual([]);
});

test('a pause before the first look is not waiting', async () => {
  const pause = [
    { ...healthyStep(0), time: 0 },
    { ...poll, time: 600 * MINUTE },
  ];
  expect(await alarmsOf(pause)).toEqual([]);
});
