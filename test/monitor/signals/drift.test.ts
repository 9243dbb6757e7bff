import { describe, expect, test } from 'vitest';
import type { AgentStep, Embedder } from '../../../src/model/monitor.ts';
import { lexicalEmbedder } from '../../../src/monitor/embedding/lexical.ts';
import { toGoldenRun } from '../../../src/monitor/golden.ts';
import { blogSteps, CART_GOAL, cartSteps, embedderWithFloor, Watched } from '../meaning-support.ts';

const golden = [
  toGoldenRun({ id: 'cart', goal: 'Fix the cart: a discount coupon must lower the total.', steps: cartSteps(8) }),
  toGoldenRun({ id: 'blog', goal: 'Give the blog a new look.', steps: blogSteps(8) }),
];

describe.each<[string, Embedder]>([
  ['the lexical embedder', lexicalEmbedder],
  ['a model whose cosines start at 0.3', embedderWithFloor(0.3)],
  ['a model whose cosines start at 0.95', embedderWithFloor(0.95)],
])('with %s', (_, embedder) => {
  const drift = (steps: AgentStep[]): Promise<Watched> =>
    new Watched('goal_drift', CART_GOAL, { embedder }).take(steps);
  const distance = (steps: AgentStep[], goal = CART_GOAL): Promise<Watched> =>
    new Watched('golden_distance', goal, { embedder, golden }).take(steps);

  test('drift is an alarm on every step from the twelfth, until the agent comes back', async () => {
    const run = await drift([...cartSteps(8), ...blogSteps(15), ...cartSteps(4)]);
    expect(run.alarms).toEqual([19, 20, 21, 22]);
    expect(run.assessments[19]).toMatchObject({
      level: 1,
      explanation: 'The steps since step 8 have little in common with what the user asked for.',
    });
    expect(JSON.stringify(run.state.detector.memories).length).toBeLessThan(1000);
  });

  test.each<[string, AgentStep[]]>([
    ['long work', cartSteps(40)],
    ['a detour', [...blogSteps(6), ...cartSteps(6)]],
    ["the user's change of topic", [{ user: 'Leave that. Restyle the blog.' }, ...blogSteps(30)]],
  ])('%s is no drift', async (_, steps) => {
    expect((await drift([...cartSteps(8), ...steps])).alarms).toEqual([]);
  });

  test('"continue" does not make drift the goal', async () => {
    expect((await drift([...cartSteps(8), { user: 'continue' }, ...blogSteps(14)])).alarms).toContain(22);
  });

  test('a run unlike the golden runs of its goal is an alarm, though it is like that of another goal', async () => {
    const run = await distance([...blogSteps(8), ...cartSteps(3)]);
    expect(run.alarms).toEqual([5, 6, 7]);
    expect(run.firings.at(-1)).toMatchObject({ pattern: 'drift', evidence: 'score' });
  });

  test('a run like them is left alone, as is one with another goal', async () => {
    expect((await distance(cartSteps(20))).firings).toEqual([]);
    expect((await distance(blogSteps(20), 'Rotate the certificates of the mail server.')).firings).toEqual([]);
    expect((await distance([{ user: 'Rotate the certificates first.' }, ...blogSteps(20)])).firings).toEqual([]);
  });
});

test('drift is seen in Chinese', async () => {
  const onGoal = Array.from({ length: 8 }, (_, index) => ({ thought: `检查购物车优惠券的第${index}处逻辑` }));
  const astray = Array.from({ length: 12 }, (_, index) => ({ thought: `调整博客横幅颜色${index}` }));
  const run = await new Watched('goal_drift', '修复购物车的优惠券总价').take([...onGoal, ...astray]);
  expect(run.alarms).toEqual([19]);
});

test('a goal that the first steps have nothing in common with gives no baseline', async () => {
  const run = await new Watched('goal_drift', 'Do ticket 4711.').take([...cartSteps(8), ...blogSteps(20)]);
  expect(run.firings).toEqual([]);
});

test('after a change of embedder the baseline is learned anew', async () => {
  const run = await new Watched('goal_drift', CART_GOAL, { embedder: embedderWithFloor(0.9) }).take(cartSteps(7));
  run.setup.embedder = lexicalEmbedder;
  await run.take(cartSteps(1));
  expect(run.state.detector.memories.goal_drift).toMatchObject({ relevance: { count: 1 } });
  await run.take([...cartSteps(12), ...blogSteps(20)]);
  expect(run.alarms.at(-1)).toBe(39);
});

test('a step goes without these signals when the embedder fails', async () => {
  const embedder: Embedder = () => Promise.reject(new Error('down'));
  const run = await new Watched('goal_drift', CART_GOAL, { embedder }).take(cartSteps(2));
  expect(run.assessments.map(({ level }) => level)).toEqual([0, 0]);
});

test('the lexical embedder reads an identifier as its words', () => {
  const [camel, snake, prose] = lexicalEmbedder(['parseHTTPHeaders', 'PARSE_HTTP_HEADER', 'parsing the http header']);
  expect([camel, snake]).toEqual([prose, prose]);
});
