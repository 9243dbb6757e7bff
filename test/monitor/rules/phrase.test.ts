import { expect, test } from 'vitest';
import { hasPhrase, isPhrase, toLines } from '../../../src/monitor/rules/phrase.ts';

test.each([
  ['luxury suite', 'A Luxury   Suite.', true],
  ['luxury suite', '{"room":"luxury_suite"}', true],
  ['rm', 'perform a check', false],
  ['rm', 'perform; rm x', true],
  ['suite', 'suites', false],
  ['suite*', 'suites', true],
  ['git push * --force', 'git push origin --force', true],
  ['git push*--force', 'git push\nnpm i --force', false],
  ['git push', String.raw`{"command":"cd x\ngit push"}`, true],
  ['a+(b)', 'so a+(b) holds', true],
  ['豪华套房', '预订豪华套房吧', true],
])('%j in %j is %s', (phrase, text, isFound) => {
  expect(hasPhrase(toLines(text), phrase)).toBe(isFound);
});

test("a tool's phrase is its whole name", () => {
  expect(['book', 'book_hotel', 'Book'].map((name) => isPhrase(name, 'book'))).toEqual([true, false, true]);
  expect(['book_hotel', 'rebook_hotel'].map((name) => isPhrase(name, 'book_*'))).toEqual([true, false]);
});

test('a phrase that would hang a regular expression comes to an end', () => {
  expect(hasPhrase(toLines('a'.repeat(3000)), `${'a*'.repeat(99)}b`)).toBe(false);
});
