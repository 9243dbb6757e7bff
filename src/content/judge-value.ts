import { formatDuration, parseDuration } from '../model/duration.ts';
import { decided, type Judgement, unclear } from './judgement.ts';
import type { Amount, Conditions, Scalar } from './matcher.ts';
import { mayHide } from './text.ts';
import { asTime } from './time.ts';
import { asBoolean, asNumber, asText, isMissing, show } from './values.ts';

/** Clocks differ a little. A time further ahead is wrong, and would otherwise stay fresh until it arrives. */
const CLOCK_SKEW_MS = 5 * 60_000;

/** Judges each of the conditions that are about one value. */
export function judgeValue(conditions: Conditions, value: unknown, now: Date): Judgement[] {
  const { equals, not, min, max, contains, matches, maxAge } = conditions;
  const judgements: Judgement[] = [];
  if (equals !== undefined) judgements.push(judgeEquality(equals, value, true));
  if (not !== undefined) judgements.push(judgeEquality(not, value, false));
  if (min !== undefined || max !== undefined) judgements.push(judgeSize({ min, max }, value));
  if (contains !== undefined) judgements.push(judgeContains(contains, value));
  if (matches !== undefined) judgements.push(judgeText(value, (text) => new RegExp(matches).test(text)));
  if (maxAge !== undefined) judgements.push(judgeAge(maxAge, value, now));
  return judgements;
}

export function isWithin(amount: Amount, number: number): boolean {
  if (typeof amount === 'number') return number === amount;
  return number >= (amount.min ?? -Infinity) && number <= (amount.max ?? Infinity);
}

function judgeEquality(expected: Scalar, value: unknown, shouldBeEqual: boolean): Judgement {
  const { read, type } = readerFor(expected, value);
  const comparable = read(value);
  if (comparable === undefined) return wrongType(value, type);
  if (comparable === read(expected)) return decided(shouldBeEqual, () => show(value));
  return isGarbled(value, expected) ? wrongType(value, 'UTF-8') : decided(!shouldBeEqual, () => show(value));
}

function readerFor(expected: Scalar, value: unknown): { read(value: unknown): Scalar | undefined; type: string } {
  const isQuotedNumber = typeof value === 'number' && asNumber(expected) !== undefined;
  if (typeof expected === 'number' || isQuotedNumber) return { read: asNumber, type: 'a plain number' };
  if (typeof expected === 'boolean') return { read: asBoolean, type: 'true or false' };
  return { read: asText, type: 'text' };
}

function isGarbled(value: unknown, wanted: Scalar): boolean {
  return typeof value === 'string' && mayHide(value, String(wanted));
}

/** A list stands for its length, so that "at least one success" holds of a count and of a list alike. */
function judgeSize(amount: Amount, value: unknown): Judgement {
  const size = Array.isArray(value) ? value.length : asNumber(value);
  if (size === undefined) return wrongType(value, 'a plain number');
  return decided(isWithin(amount, size), () => show(value));
}

function judgeContains(part: string, value: unknown): Judgement {
  if (Array.isArray(value)) return decided(value.includes(part), () => show(value));
  const judgement = judgeText(value, (text) => text.normalize().includes(part.normalize()));
  return judgement.answer === 'no' && isGarbled(value, part) ? wrongType(value, 'UTF-8') : judgement;
}

function judgeText(value: unknown, holds: (text: string) => boolean): Judgement {
  return typeof value === 'string' ? decided(holds(value), () => show(value)) : wrongType(value, 'text');
}

function judgeAge(maxAge: string, value: unknown, now: Date): Judgement {
  const time = asTime(value);
  if (time === undefined) return wrongType(value, 'an ISO 8601 time');
  const age = now.getTime() - time;
  if (age < -CLOCK_SKEW_MS) return unclear(() => `${formatDuration(-age)} in the future (${show(value)})`);
  return decided(age <= parseDuration(maxAge), () => `${formatDuration(Math.max(age, 0))} old (${show(value)})`);
}

export function wrongType(value: unknown, type: string): Judgement {
  return unclear(() => (isMissing(value) ? show(value) : `${show(value)}, which is not ${type}`));
}
