import { expect, test } from 'vitest';
import { READERS } from '../../src/results/tools/index.ts';

test('every pattern can be joined with the others', () => {
  const patterns = READERS.flatMap(({ rules }) => rules.map(({ pattern }) => pattern));
  const unfit = patterns.filter(({ source, flags }) => !source.startsWith('^') || flags !== '' || /\\\d/.test(source));
  expect(unfit).toEqual([]);
});
