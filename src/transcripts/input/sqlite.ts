import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { Json } from '../json.ts';

/** What `node:sqlite` and `libsql` have in common. Rows are read through `all`, the one method on which they agree. */
export interface Database {
  exec(sql: string): void;
  prepare(sql: string): { all(...parameters: string[]): Json[] };
  close(): void;
}

type Driver = new (location: string) => Database;

const BUSY_TIMEOUT_MS = 2000;

/** Opens another program's database so that it is neither changed nor kept from writing. */
export function openReadOnly(path: string): Database {
  const file = realpathSync(path);
  // With no journal nobody is writing, and even a read-only connection would create the journal's files.
  const isAtRest = !existsSync(`${file}-wal`) && !existsSync(`${file}-journal`);
  const Driver = loadDriver();
  const database = new Driver(`${pathToFileURL(file).href}?mode=ro${isAtRest ? '&immutable=1' : ''}`);
  database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  return database;
}

function loadDriver(): Driver {
  const builtIn = withoutWarnings(
    () => process.getBuiltinModule('node:sqlite') as { DatabaseSync: Driver } | undefined,
  );
  if (builtIn !== undefined) return builtIn.DatabaseSync;
  try {
    return createRequire(import.meta.url)('libsql') as Driver;
  } catch (cause) {
    throw new Error('SQLite needs Node 22.15 or later, or the optional package libsql', { cause });
  }
}

/** Node 22 announces on stderr that its SQLite module is experimental. */
function withoutWarnings<Value>(load: () => Value): Value {
  const { emitWarning } = process;
  process.emitWarning = (): void => {};
  try {
    return load();
  } finally {
    process.emitWarning = emitWarning;
  }
}
