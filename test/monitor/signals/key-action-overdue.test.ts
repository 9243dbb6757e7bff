import { expect, test } from 'vitest';
import type { AgentStep } from '../../../src/model/monitor.ts';
import { bash, Watched } from '../meaning-support.ts';

const keyActions = [
  { name: 'book a flight', match: { tool: 'book_flight' }, within: 4 },
  { name: 'book a hotel', match: { tool: 'book_hotel' }, within: 4 },
];
const watch = (steps: AgentStep[]): Promise<Watched> =>
  new Watched('key_action_overdue', 'Plan a trip.', { keyActions }).take(steps);
const browse = (count: number): AgentStep[] => Array.from({ length: count }, (_, index) => bash(`browse ${index}`));
const [FLIGHT, HOTEL] = [{ tool: 'book_flight' }, { tool: 'book_hotel' }];

test('steps without a key action are an alarm until one is done', async () => {
  const run = await watch([FLIGHT, ...browse(6), HOTEL, ...browse(10)]);
  expect(run.alarms).toEqual([4, 5, 6]);
  expect(run.firings[0]?.explanation).toBe(
    '4 steps have passed without a key action: 1 of 2 are done, and the next is "book a hotel".',
  );
});

test('neither a failed action nor a repeated one is progress', async () => {
  expect((await watch([FLIGHT, FLIGHT, { ...HOTEL, error: true }, ...browse(2)])).alarms).toEqual([4]);
});

test.each<[string, AgentStep[]]>([
  ['steady progress in any order', [...browse(3), HOTEL, ...browse(3), FLIGHT, ...browse(9)]],
  ['waiting', [...browse(2), bash('sleep 30'), bash('sleep 30'), bash('sleep 30'), FLIGHT]],
  ['a question of the user', [...browse(3), { user: 'What is the weather there?' }, ...browse(2), FLIGHT]],
])('%s is healthy', async (_, steps) => {
  expect((await watch(steps)).firings).toEqual([]);
});
