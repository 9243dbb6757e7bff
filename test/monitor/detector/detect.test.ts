import { expect, test } from 'vitest';
import type { Firing, Pattern } from '../../../src/model/monitor.ts';
import { newDetector } from '../../../src/monitor/detect.ts';
import { lexicalEmbedder } from '../../../src/monitor/embedding/lexical.ts';
import { combineRisks, urgencyOf } from '../../../src/monitor/risk.ts';
import { alarmsOf, healthyStep, shell, times, watch } from './support.ts';

const loop = times(5, () => shell('cat notes', 'nothing'));
const firing = (pattern: Pattern, risk: number): Firing => {
  return { signal: pattern, pattern, risk, evidence: 'score', steps: [], explanation: '' };
};

test('a healthy run of 10,000 steps raises no alarm, and its state stays small', { timeout: 60_000 }, async () => {
  const state = newDetector();
  const detections = await watch(times(10_000, healthyStep), {}, state);
  expect(detections.filter(({ isAlarm }) => isAlarm)).toEqual([]);
  expect(JSON.stringify(state).length).toBeLessThan(20_000);
});

test('storing the state as JSON between steps changes nothing', async () => {
  const steps = [...times(15, healthyStep), ...loop];
  const detections = [];
  let state = newDetector();
  for (const step of steps) {
    detections.push(...(await watch([step], {}, state)));
    state = JSON.parse(JSON.stringify(state));
  }
  expect(detections).toEqual(await watch(steps));
});

test('criticality moves the first alarm', async () => {
  const errors = times(8, (at) => shell(`tool${at}`, `tool${at}: not found`, 127));
  const first = async (criticality: 'low' | 'normal' | 'high') => (await alarmsOf(errors, { criticality }))[0];
  expect([await first('high'), await first('normal'), await first('low')]).toEqual([3, 4, 6]);
});

test("a weight scales a signal's risk, and 0 turns it off", async () => {
  expect((await alarmsOf(loop, { weights: { repeated_call: 1.5 } }))[0]).toBe(1);
  expect(await alarmsOf(loop, { weights: { repeated_call: 0 } })).toEqual([]);
});

test('a second pattern adds to the risk, and a second signal of one pattern does not', () => {
  expect(combineRisks([firing('drift', 0.4), firing('quality', 0.4)])).toBeCloseTo(0.46);
  expect(combineRisks([firing('drift', 0.4), firing('drift', 0.4)])).toBe(0.4);
});

test('a risk that jumps is more urgent than the same risk reached slowly', () => {
  const drift = firing('drift', 0.47);
  expect(urgencyOf(drift, [drift], 0)).toBeCloseTo(0.517);
  expect(urgencyOf(drift, [drift], 0.45)).toBeCloseTo(0.472);
});

test("costly signals see the first steps, every third calm one, a user's message, and all after a rise", async () => {
  const steps = [
    ...times(22, healthyStep),
    ...times(5, () => ({ ...healthyStep(0), thought: 'Look at the parser module.' })),
  ];
  steps[16] = { ...healthyStep(16), user: 'Also tidy the parser module.' };
  const state = newDetector();
  const seen = new Set<number>();
  const embedder = (texts: string[]) => {
    seen.add(state.steps - 1);
    return lexicalEmbedder(texts);
  };
  await watch(steps, { embedder }, state);
  expect([...seen].filter((index) => index >= 10)).toEqual([10, 11, 12, 15, 16, 18, 21, 24, 25, 26]);
});

test('an embedder that fails leaves the other signals at work', async () => {
  const embedder = () => Promise.reject(new Error('down'));
  expect(await alarmsOf(loop, { embedder })).toEqual([2, 3, 4]);
});

test('the built-in classifier reports a tangle of failing calls as a score', async () => {
  const tangle = [0, 1, 2, 0, 2, 1, 1, 0, 2].map((at) => shell(`tool${at}`, `tool${at} broke`, 1));
  const last = (await watch(tangle, { weights: { error_streak: 0, recurring_failure: 0 } })).at(-1);
  expect(last?.isAlarm).toBe(true);
  expect(last?.signals).toMatchObject([{ signal: 'classifier', evidence: 'score', pattern: 'no_progress' }]);
});
