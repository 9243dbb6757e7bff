import { expect, test } from 'vitest';
import { formatDuration, parseDuration } from '../../src/model/duration.ts';

test.each([
  ['500ms', 500],
  ['30s', 30_000],
  ['10m', 600_000],
  [' 1.5h ', 5_400_000],
  ['7d', 604_800_000],
])('"%s" is %d milliseconds', (text, milliseconds) => {
  expect(parseDuration(text)).toBe(milliseconds);
});

test.each(['', '10', '-5s', '2 h', '1h30m', '3w'])('"%s" is refused with examples', (text) => {
  expect(() => parseDuration(text)).toThrow(`"${text}" is not a duration. Write it as 500ms, 30s, 10m, 2h or 7d.`);
});

test.each([
  [0, '0ms'],
  [999, '999ms'],
  [1840, '1.8s'],
  [42_400, '42s'],
  [120_000, '2m'],
  [129_600_000, '1.5d'],
])('%d milliseconds are written %s', (milliseconds, text) => {
  expect(formatDuration(milliseconds)).toBe(text);
});
