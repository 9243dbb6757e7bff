import type { Amount, Fields, ListConditions, Matcher } from './matcher.ts';
import { ITSELF } from './pointer.ts';

/** What a matcher expects, in words. Different matchers get different words, since the words identify a check. */
export function describeMatcher(matcher: Matcher, noun = 'item'): string {
  if (typeof matcher !== 'object') return JSON.stringify(matcher);
  const { exists, equals, not, min, max, contains, matches, maxAge, count, where, every } = matcher;
  const phrases: string[] = [];
  if (exists !== undefined) phrases.push(exists ? 'present' : 'absent');
  if (equals !== undefined) phrases.push(JSON.stringify(equals));
  if (not !== undefined) phrases.push(`not ${JSON.stringify(not)}`);
  if (min !== undefined || max !== undefined) phrases.push(describeRange(min, max));
  if (contains !== undefined) phrases.push(`containing ${JSON.stringify(contains)}`);
  if (matches !== undefined) phrases.push(`matching /${matches}/`);
  if (maxAge !== undefined) phrases.push(`at most ${maxAge} old`);
  if ((count ?? where ?? every) !== undefined) phrases.push(describeList(matcher, noun));
  return phrases.join(' and ');
}

/** Such as `at least 2 rows`. */
export function describeAmount(amount: Amount, noun: string): string {
  const words = typeof amount === 'number' ? String(amount) : describeRange(amount.min, amount.max);
  const lastNumber = typeof amount === 'number' ? amount : (amount.max ?? amount.min);
  return `${words} ${noun}${lastNumber === 1 ? '' : 's'}`;
}

function describeRange(min: number | undefined, max: number | undefined): string {
  if (max === undefined) return `at least ${min}`;
  return min === undefined ? `at most ${max}` : `${min} to ${max}`;
}

function describeList({ count = { min: 1 }, where, every }: ListConditions, noun: string): string {
  const filter = where ? ` where ${describeFields(where)}` : '';
  const demand = every ? `, and in each ${describeFields(every)}` : '';
  return `${describeAmount(count, noun)}${filter}${demand}`;
}

function describeFields(fields: Fields): string {
  return Object.entries(fields)
    .map(([field, matcher]) => `${field === ITSELF ? 'the value' : field} is ${describeMatcher(matcher)}`)
    .join(' and ');
}
