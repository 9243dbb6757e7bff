import { escapeControls, maskSecrets } from '../model/redact.ts';

/** Makes foreign text fit to show: no secrets, and nothing that drives a terminal. */
export function safeText(text: string): string {
  return escapeControls(maskSecrets(text.replaceAll('\r\n', '\n')));
}

/** The same on one line, so that it cannot pass for a line of the report, and cut to `limit` characters. */
export function safeLine(text: string, limit = Number.POSITIVE_INFINITY): string {
  const characters = [...safeText(text).replace(/\s+/g, ' ').trim()];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join('')}…` : characters.join('');
}

const SHORT_ID_LENGTH = 8;

/** Enough of an id to type into a command. */
export function shortId(id: string): string {
  return safeLine(id).slice(0, SHORT_ID_LENGTH);
}

export function padColumn(cells: readonly string[]): string[] {
  const width = cells.reduce((widest, cell) => Math.max(widest, cell.length), 0);
  return cells.map((cell) => cell.padEnd(width));
}

/** Indented lines whose cells stand in columns. */
export function toTable(rows: readonly string[][]): string[] {
  const columns = (rows[0] ?? []).map((_, column) => padColumn(rows.map((row) => row[column] ?? '')));
  return rows.map((_, row) => `  ${columns.map((column) => column[row]).join('  ')}`.trimEnd());
}

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

/** "1 session", "1,200 sessions". */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a", "a and b", "a, b and c". */
export function listOf(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');
}

/** The first few items, and a count of the rest. */
export function firstOf(items: readonly string[], limit: number): string[] {
  return items.length > limit ? [...items.slice(0, limit), `${formatCount(items.length - limit)} more`] : [...items];
}

export function formatBytes(bytes: number): string {
  if (bytes < 1e3) return `${bytes} B`;
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${formatCount(Math.round(bytes / 1e6))} MB`;
}

const WEEKDAY_SUFFICES_MS = 6 * 86_400_000;

/** Local time, as briefly as is unambiguous: "Tue 14:02", "3 Mar 14:02" or "3 Mar 2025". */
export function formatTime(iso: string, now: Date): string {
  const date = new Date(iso);
  const [weekday, month, , year] = date.toDateString().split(' ');
  const clock = date.toTimeString().slice(0, 5);
  const age = now.getTime() - date.getTime();
  if (age >= 0 && age < WEEKDAY_SUFFICES_MS) return `${weekday} ${clock}`;
  return `${date.getDate()} ${month} ${date.getFullYear() === now.getFullYear() ? clock : year}`;
}
