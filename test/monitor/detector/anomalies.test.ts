import { expect, test } from 'vitest';
import type { AgentStep } from '../../../src/model/monitor.ts';
import { newDetector, resetDetector } from '../../../src/monitor/detect.ts';
import { alarmsOf, healthyStep, lastFiring, times, watch } from './support.ts';

const start = times(8, healthyStep);
const thinking = (count: number, thought: string): AgentStep[] =>
  times(count, (at) => ({ ...healthyStep(8 + at), thought: `${thought} ${at}` }));
const babble = 'parser parser tests '.repeat(20);

test.each([
  ['low_entropy', babble],
  ['repeated_phrases', 'I must now fix the parser module and then make all of its tests pass. '.repeat(8)],
])('%s alarms at the second odd thought in a row, as a score', async (name, thought) => {
  const steps = [...start, ...thinking(2, thought)];
  expect(await alarmsOf(steps)).toEqual([9]);
  expect(await lastFiring(name, steps)).toMatchObject({ pattern: 'quality', evidence: 'score', steps: [8, 9] });
});

test('long thoughts show, and raise no alarm', async () => {
  const essay = Array.from({ length: 300 }, (_, at) => `point${at}`).join(' ');
  const steps = [...start, ...thinking(3, `The parser module tests: ${essay}`)];
  expect((await lastFiring('odd_length', steps))?.steps).toEqual([8, 9, 10]);
  expect(await alarmsOf(steps)).toEqual([]);
});

test('a reset learns the baseline anew, and the count of steps goes on', async () => {
  const state = newDetector();
  await watch(start, {}, state);
  resetDetector(state);
  const detections = await watch(thinking(10, babble), {}, state);
  expect(detections[0]?.index).toBe(8);
  expect(detections.flatMap(({ signals }) => signals).filter(({ pattern }) => pattern === 'quality')).toEqual([]);
});
