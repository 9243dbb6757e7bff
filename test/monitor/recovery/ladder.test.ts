import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Firing, PATTERNS } from '../../../src/model/monitor.ts';
import { climb, type Episode } from '../../../src/monitor/recovery/ladder.ts';
import { DEFAULT_SETUP, type Setup } from '../../../src/monitor/setup.ts';

type Sign = Pick<Firing, 'evidence' | 'pattern' | 'risk'>;

const SCORE: Sign = { evidence: 'score', pattern: 'no_progress', risk: 0.6 };
const CONFLICT: Sign = { evidence: 'specific', pattern: 'contradiction', risk: 0.6 };
const LOOP: Sign = { evidence: 'hard', pattern: 'repetition', risk: 0.6 };

/** A step is the signs that it shows. One that shows none is calm. */
function moves(steps: Sign[][], setup: Partial<Setup> = {}) {
  let episode: Episode | undefined;
  return steps.map((signs, index) => {
    const signals = signs.map((sign) => ({ ...sign, signal: 'test', steps: [index], explanation: '' }));
    const risk = Math.max(0, ...signs.map(({ risk }) => risk));
    const detection = { index, risk, isAlarm: signs.length > 0, signals, measures: [] };
    const move = climb(episode, detection, { ...DEFAULT_SETUP, ...setup });
    episode = move.episode;
    return move;
  });
}

const levels = (...args: Parameters<typeof moves>) =>
  moves(...args)
    .map(({ level }) => level)
    .join('');
const times = (count: number, ...signs: Sign[]) => Array.from({ length: count }, () => signs);

test('hard evidence climbs a level after each cool-down', () => {
  expect(levels(times(17, LOOP))).toBe('10002000300040004');
  expect(levels(times(7, LOOP), { cooldown: 1 })).toBe('1020304');
});

test('a score only nudges, ever more rarely', () => {
  expect(levels(times(25, { ...SCORE, risk: 1 }))).toBe('1000100000010000000000001');
});

test('a named conflict starts with a challenge, and goes no further', () => {
  expect(levels(times(12, CONFLICT))).toBe('200020000002');
});

test('a high risk starts with a challenge', () => {
  expect(levels(times(1, { ...LOOP, risk: 0.95 }))).toBe('2');
});

test('faint hard evidence beside a score takes no messages away', () => {
  expect(levels(times(9, SCORE, { ...LOOP, risk: 0.2 }))).toBe('100010000');
  expect(levels(times(9, SCORE, { ...LOOP, risk: 0.4 }))).toBe('100020002');
});

test('another trouble starts from the bottom', () => {
  expect(levels([...times(4, CONFLICT), [LOOP]])).toBe('20001');
});

test('a calm spell ends the episode, and a short one does not', () => {
  expect(levels([[LOOP], ...times(8), [LOOP]])).toBe('1000000001');
  expect(levels([[LOOP], ...times(7), [LOOP]])).toBe('100000002');
});

test('each intervention is told to have worked or not, with the steps that it lost', () => {
  const recoveries = moves([...times(6, LOOP), ...times(8)]).flatMap(({ recovery }) => recovery ?? []);
  expect(recoveries).toEqual([
    { step: 0, level: 1, patterns: ['repetition'], worked: false, stepsLost: 4 },
    { step: 4, level: 2, patterns: ['repetition'], worked: true, stepsLost: 1 },
  ]);
});

test('the settings and the profile can lower a level, and only the first one can be raised', () => {
  const profile = (first: number, max: number) =>
    ({ profile: { levels: { repetition: { first, max }, no_progress: { first, max } } } }) as Partial<Setup>;
  expect(levels(times(9, LOOP), { maxLevel: 2 })).toBe('100020002');
  expect(moves([[LOOP]], { maxLevel: 0 })).toEqual([{ level: 0, reason: 'silenced' }]);
  expect(levels(times(9, LOOP), profile(2, 3))).toBe('200030003');
  expect(levels(times(1, { ...LOOP, risk: 0.95 }), profile(1, 3))).toBe('2');
  expect(levels(times(1, SCORE), profile(4, 4))).toBe('1');
});

test('whatever came before, no level is higher than its own step warrants', () => {
  const sign = fc.record({
    evidence: fc.constantFrom('score', 'specific', 'hard'),
    pattern: fc.constantFrom(...PATTERNS),
    risk: fc.double({ min: 0, max: 1, noNaN: true }),
  });
  const property = fc.property(fc.array(fc.array(sign, { maxLength: 3 }), { minLength: 20 }), (steps) => {
    for (const [index, { level }] of moves(steps, { cooldown: 0 }).entries()) {
      const kinds = steps[index]?.map(({ evidence }) => evidence) ?? [];
      if (level >= 1) expect(kinds).not.toEqual([]);
      if (level >= 2) expect(kinds.some((kind) => kind !== 'score')).toBe(true);
      if (level >= 3) expect(kinds).toContain('hard');
    }
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});
