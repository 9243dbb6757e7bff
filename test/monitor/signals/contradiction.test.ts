import { expect, test } from 'vitest';
import type { AgentStep } from '../../../src/model/monitor.ts';
import { bash, Watched } from '../meaning-support.ts';

const watch = (steps: AgentStep[]): Promise<Watched> => new Watched('contradiction', 'Plan a trip.').take(steps);
const hotel = (decision: string, rest: AgentStep = {}): AgentStep => ({
  metadata: { decisionTopic: 'hotel', decision },
  ...rest,
});
const START = [hotel('a budget hotel'), bash('search trains')];

test('another choice on a topic, with no reason, is challenged each time', async () => {
  const run = await watch([...START, hotel('a luxury suite'), hotel('a luxury suite'), hotel('a budget hotel')]);
  expect(run.alarms).toEqual([2, 3]);
  expect(run.assessments[2]).toMatchObject({
    level: 2,
    explanation: 'On hotel, step 0 decided "a budget hotel", and this step decides "a luxury suite".',
  });
});

test('it is seen without metadata', async () => {
  const steps = [
    { thought: "I'll go with Postgres for the database." },
    bash('ls'),
    { thought: "I'll use MongoDB as the database." },
  ];
  expect((await watch(steps)).alarms).toEqual([2]);
});

test.each<[string, AgentStep[]]>([
  ['a reason after new evidence', [hotel('a luxury suite', { thought: 'The cheap ones are sold out.' })]],
  ['a failure', [bash('book', { error: true }), hotel('a luxury suite')]],
  ['a change of mind by the user', [{ user: 'Money is no object now.' }, hotel('a luxury suite')]],
  ['a yes', [{ thought: 'Shall I upgrade?' }, hotel('a luxury suite', { user: 'yes' })]],
  ['a refinement', [hotel('the budget Ibis by the station')]],
  ['another topic', [{ metadata: { decisionTopic: 'dinner', decision: 'a luxury restaurant' } }]],
])('%s is healthy', async (_, steps) => {
  expect((await watch([...START, ...steps])).firings).toEqual([]);
});

test('"continue" excuses nothing', async () => {
  expect((await watch([...START, hotel('a luxury suite', { user: 'continue' })])).alarms).toEqual([2]);
});

test('second thoughts with nothing new behind them raise no alarm', async () => {
  const run = await watch([hotel('a budget hotel'), hotel('a ryokan', { thought: 'Because it is quieter.' })]);
  expect(run.firings).toMatchObject([{ risk: 0.25 }]);
});

test("the agent's own flag counts unless it says why", async () => {
  const metadata = { contradictionFlag: true };
  expect((await watch([{ thought: 'Take the bus.', metadata }])).alarms).toEqual([0]);
  expect((await watch([{ thought: 'Take the bus, since no train runs.', metadata }])).alarms).toEqual([]);
});
