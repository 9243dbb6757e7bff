import { SaydidError } from './errors.ts';

const UNIT_MS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 } as const;
const DURATION = /^(\d+(?:\.\d+)?)(ms|s|m|h|d)$/;

/** Reads `500ms`, `30s`, `10m`, `2h` or `7d` as milliseconds. */
export function parseDuration(text: string): number {
  const [, amount, unit] = DURATION.exec(text.trim()) ?? [];
  if (amount === undefined || unit === undefined) {
    throw new SaydidError('bad_usage', `"${text}" is not a duration. Write it as 500ms, 30s, 10m, 2h or 7d.`);
  }
  return Math.round(Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS]);
}

/** Writes milliseconds in the largest unit that fits, with one decimal below ten. */
export function formatDuration(milliseconds: number): string {
  const [unit, size] = Object.entries(UNIT_MS).find(([, size]) => milliseconds >= size) ?? ['ms', 1];
  const amount = milliseconds / size;
  return `${Number(amount.toFixed(amount < 10 && unit !== 'ms' ? 1 : 0))}${unit}`;
}
