/** A whole token: 200 is not in 1200, 200.5.1 or a200. */
const PLAIN_NUMBER = /(?<![A-Za-z\d.])\d+(?:\.\d+)?(?:e[+-]?\d{1,3})?(?!\.?\d)/gi;
const GROUPED_NUMBER = /(?<![A-Za-z\d.,])\d{1,3}(?:,\d{3}){1,5}(?:\.\d+)?(?!\d)/g;
const CLAIMED_NUMBER = /(?<digits>\d[\d,]*(?:\.(?<decimals>\d+))?)\s?(?<unit>[%a-zµ]*)/i;

/** Absorbs the error of binary fractions at an exact half. */
const HALF = 0.500_001;

/** The distinct numbers in a text, without their signs. `42,000` counts both as one number and as two CSV fields. */
export function numbersIn(text: string): number[] {
  const tokens = new Set([...(text.match(PLAIN_NUMBER) ?? []), ...(text.match(GROUPED_NUMBER) ?? [])]);
  return Array.from(tokens, toNumber);
}

/** Whether one of the numbers rounds to the value at the precision with which it was claimed. */
export function holdsValue(numbers: readonly number[], value: string): boolean {
  const { digits, decimals = '', unit = '' } = CLAIMED_NUMBER.exec(value)?.groups ?? {};
  if (digits === undefined) return true;
  const claimed = toNumber(digits);
  const tolerance = HALF / 10 ** decimals.length;
  return scalesOf(unit).some((scale) => numbers.some((number) => Math.abs(number * scale - claimed) <= tolerance));
}

/** A file may hold 0.921 for 92.1%, or 1500 for 1.5s. */
function scalesOf(unit: string): number[] {
  if (unit === '') return [1];
  return unit === '%' ? [1, 100] : [1, 1e3, 1e-3, 1e-6];
}

function toNumber(token: string): number {
  return Number(token.replaceAll(',', ''));
}
