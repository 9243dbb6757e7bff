import { describe, expect, test } from 'vitest';
import type { AgentStep } from '../../../src/model/monitor.ts';
import { Watched } from '../meaning-support.ts';

describe.each([
  ['confidence_fall', 'confidenceScore', 'Your confidence', "I'm not sure what is going on."],
  ['feasibility_fall', 'feasibility', "Your plan's feasibility", 'This seems impossible.'],
])('%s', (signal, field, name, lowThought) => {
  const rated = (ratings: number[]): AgentStep[] => ratings.map((rating) => ({ metadata: { [field]: rating } }));
  const watch = (steps: AgentStep[]): Promise<Watched> => new Watched(signal, 'Fix it.').take(steps);

  test('a steep fall is an alarm until the rating comes back, and only ever nudges', async () => {
    const run = await watch(rated([0.9, 0.9, 0.9, 0.2, 0.2, 0.3, 0.2, 0.2, 0.2, 0.85]));
    expect(run.alarms).toEqual([3, 4, 5, 6, 7, 8]);
    expect(run.firings[0]?.explanation).toBe(`${name} fell from 0.90 to 0.20.`);
    expect(Math.max(...run.assessments.map(({ level }) => level))).toBe(1);
  });

  test('a lesser fall is one only if it lasts', async () => {
    expect((await watch(rated([0.9, 0.9, 0.5, 0.9, 0.5, 0.5, 0.5]))).alarms).toEqual([6]);
  });

  test.each([
    ['a slow decline', [0.9, 0.82, 0.74, 0.66, 0.58, 0.5, 0.42, 0.34]],
    ['a modest agent', [0.3, 0.35, 0.25, 0.3]],
    ['an agent that always swings', [0.9, 0.3, 0.9, 0.3, 0.9, 0.2]],
  ])('%s is left alone', async (_, ratings) => {
    expect((await watch(rated(ratings))).firings).toEqual([]);
  });

  test('a new request may be harder', async () => {
    const steps = [...rated([0.9, 0.9, 0.9]), { user: 'Now prove it.' }, ...rated([0.2, 0.2])];
    expect((await watch(steps)).firings).toEqual([]);
  });

  test('without metadata, it takes four such thoughts in a row', async () => {
    const [low, calm] = [{ thought: lowThought }, { thought: 'Read the log.' }];
    expect((await watch([calm, low, low, low, low, calm])).alarms).toEqual([4]);
    expect((await watch([calm, low, calm, low, calm, low])).firings).toEqual([]);
  });
});
