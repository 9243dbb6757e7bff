import { expect, test } from 'vitest';
import type { Level, Recovery } from '../../src/model/monitor.ts';
import { chooseLevels, type Opinion } from '../../src/monitor/choose-levels.ts';

function tried(level: Level, worked: number, failed: number): Pick<Recovery, 'level' | 'patterns' | 'worked'>[] {
  return Array.from({ length: worked + failed }, (_, index) => ({
    level,
    patterns: ['drift'],
    worked: index < worked,
  }));
}

const said = (given: Level, wanted: Level): Opinion => ({ pattern: 'drift', given, wanted });

test.each([
  ['nothing is known', [], undefined],
  ['too few nudges failed', tried(1, 0, 4), undefined],
  ['a third of the nudges worked', tried(1, 2, 4), undefined],
  ['nudges rarely worked', tried(1, 1, 4), { drift: { first: 2, max: 4 } }],
  ['challenges did no better', [...tried(1, 1, 4), ...tried(2, 0, 5)], undefined],
  ['restarts rarely worked', tried(4, 1, 5), { drift: { first: 1, max: 3 } }],
])('from recoveries, where %s', (_case, recoveries, levels) => {
  expect(chooseLevels(recoveries, [])).toEqual(levels);
});

test.each([
  ['a roll-back should have been a nudge', [said(3, 1)], { drift: { first: 1, max: 1 } }],
  ['one roll-back was a false alarm', [said(3, 0)], undefined],
  ['two were', [said(3, 0), said(3, 0)], { drift: { first: 1, max: 2 } }],
  ['nudges were false alarms', [said(1, 0), said(1, 0), said(1, 0)], undefined],
  ['people disagree', [said(3, 2), said(2, 3)], undefined],
  ['a nudge was too weak', [said(1, 4)], { drift: { first: 2, max: 4 } }],
])('from feedback, where %s', (_case, opinions, levels) => {
  expect(chooseLevels([], opinions)).toEqual(levels);
});

test('a cap outranks a higher start', () => {
  expect(chooseLevels(tried(1, 0, 9), [said(2, 1)])).toEqual({ drift: { first: 1, max: 1 } });
});

test('a contradiction that is capped still starts with a challenge', () => {
  const opinion: Opinion = { pattern: 'contradiction', given: 3, wanted: 2 };
  expect(chooseLevels([], [opinion])).toEqual({ contradiction: { first: 2, max: 2 } });
});
