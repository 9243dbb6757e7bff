import { escapeControls, MASK, maskSecrets, namesSecret } from '../model/redact.ts';

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const BOOLEANS = new Map([
  ['true', true],
  ['false', false],
]);
const QUOTED = /"(?:[^"\\]|\\.)+"/g;
const SHOWN_LENGTH = 80;
/** Enough to recognise a secret that starts in the part that is shown. */
const MASKED_LENGTH = 2000;

export function isMissing(value: unknown): value is null | undefined {
  return value === undefined || value === null;
}

/** Text counts, because CSV, XML, headers and PostgreSQL's large numbers have nothing else. */
export function asNumber(value: unknown): number | undefined {
  const isNumeric =
    typeof value === 'string' ? DECIMAL.test(value.trim()) : ['number', 'bigint'].includes(typeof value);
  return isNumeric && Number.isFinite(Number(value)) ? Number(value) : undefined;
}

export function asBoolean(value: unknown): boolean | undefined {
  if (typeof value === 'string') return BOOLEANS.get(value.trim().toLowerCase());
  return typeof value === 'boolean' ? value : undefined;
}

export function asText(value: unknown): string | undefined {
  return typeof value === 'string' ? value.normalize() : undefined;
}

/** A value in a few words. */
export function show(value: unknown): string {
  if (value === undefined) return 'missing';
  if (typeof value === 'string') return quote(value);
  if (Array.isArray(value)) return counted(value.length, 'item');
  if (value instanceof Date) return value.toJSON() ?? 'an invalid date';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** Foreign text as one short line, with no secrets in it. */
export function quote(text: string): string {
  const masked = maskSecrets(text.slice(0, MASKED_LENGTH));
  const short = text.length > SHOWN_LENGTH ? `${masked.slice(0, SHOWN_LENGTH)}…` : masked;
  return escapeControls(JSON.stringify(short));
}

/** A value that is shown apart from its name, such as `password`, can no longer be recognised as a secret. */
export function maskValuesOf(name: string, wording: string): string {
  return namesSecret(name) ? wording.replace(QUOTED, MASK) : wording;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
