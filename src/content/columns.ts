import type { Table } from './csv.ts';
import type { ListConditions } from './matcher.ts';
import { Unreadable } from './unreadable.ts';
import { quote } from './values.ts';

/** A table's rows, with the cells that a rule asks for under the names that it uses. */
export function rowsFor({ where, every }: ListConditions, { columns, rows }: Table): object[] {
  const names = Object.keys({ ...where, ...every }).map((field) => field.replace(/^\//, ''));
  const places = names.map((name) => ({ name, index: findColumn(name, columns) }));
  // An empty cell is how CSV writes a missing value.
  return rows.map((cells) => Object.fromEntries(places.map(({ name, index }) => [name, cells[index] || undefined])));
}

/** Databases and spreadsheets change the case of a header on export. */
function findColumn(name: string, columns: string[]): number {
  if (columns.includes(name)) return columns.indexOf(name);
  const [alike, another] = columns.filter((column) => column.toLowerCase() === name.toLowerCase());
  if (alike !== undefined && another === undefined) return columns.indexOf(alike);
  throw new Unreadable(`no column ${quote(name)} in ${quote(columns.join(', '))}`);
}
