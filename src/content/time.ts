import { asNumber } from './values.ts';

const DATE_AND_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(?:Z|UTC|GMT|([+-]\d\d):?(\d\d)?)?)?$/i;
const HTTP_DATE = /^[A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d GMT$/;

/** As seconds this is the year 5138, and as milliseconds 1973. */
const FIRST_MILLISECONDS = 1e11;

/**
 * Milliseconds since 1970. A time with no zone is UTC, so that every machine gives the same answer.
 * `Date.parse` alone would guess at `01/02/2024`, and find a date in `build 12`.
 */
export function asTime(value: unknown): number | undefined {
  const epoch = asNumber(value);
  if (epoch !== undefined) return epoch < FIRST_MILLISECONDS ? epoch * 1000 : epoch;
  if (value instanceof Date) return asNumber(value.getTime());
  return typeof value === 'string' ? asNumber(parseTime(value.trim())) : undefined;
}

function parseTime(text: string): number | undefined {
  if (HTTP_DATE.test(text)) return Date.parse(text);
  // With the year first, slashes are not ambiguous.
  const dashed = text.replaceAll('/', '-');
  const [, date, time = '00:00', seconds = '', zoneHours = '+00', zoneMinutes = '00'] =
    DATE_AND_TIME.exec(dashed) ?? [];
  if (date === undefined || !isOnCalendar(date)) return undefined;
  return Date.parse(`${date}T${time}${seconds}${zoneHours}:${zoneMinutes}`);
}

/** `Date` reads 30 February as a day in March. */
function isOnCalendar(date: string): boolean {
  return new Date(date).toJSON()?.startsWith(date) === true;
}
