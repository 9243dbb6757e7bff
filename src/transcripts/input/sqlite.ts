import { existsSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { Json } from '../json.ts';

/** Runs a query to its end, so that no read stays open. */
export type Query = (sql: string, ...parameters: string[]) => Json[];

/** What `node:sqlite` and `libsql` have in common. Rows are read through `all`, the one method on which they agree. */
interface Database {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  close(): void;
}

interface Statement {
  all(...parameters: string[]): Json[];
}

interface Connection {
  database: Database;
  statements: Map<string, Statement>;
  closing: NodeJS.Timeout;
}

type Driver = new (location: string) => Database;

const BUSY_TIMEOUT_MS = 2000;
const IDLE_MS = 1000;

/** `libsql` lets go of a file only at garbage collection, so a connection for each session would exhaust them. */
const connections = new Map<string, Connection>();

/** Queries another program's database so that it is neither changed nor kept from writing. */
export function openReadOnly(path: string): Query {
  const file = realpathSync(path);
  // With no journal nobody is writing, and even a read-only connection would create the journal's files.
  const isAtRest = !existsSync(`${file}-wal`) && !existsSync(`${file}-journal`);
  const location = `${pathToFileURL(file).href}?mode=ro${isAtRest ? '&immutable=1' : ''}`;
  const { ino, mtimeMs } = statSync(file);
  const key = `${location} ${ino} ${mtimeMs}`;
  return (sql, ...parameters) => {
    const { database, statements, closing } = connections.get(key) ?? connect(key, location);
    closing.refresh();
    const statement = statements.get(sql) ?? database.prepare(sql);
    statements.set(sql, statement);
    return statement.all(...parameters);
  };
}

function connect(key: string, location: string): Connection {
  const Driver = loadDriver();
  const database = new Driver(location);
  database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  const close = (): void => {
    connections.delete(key);
    database.close();
  };
  const connection = { database, statements: new Map(), closing: setTimeout(close, IDLE_MS).unref() };
  connections.set(key, connection);
  return connection;
}

function loadDriver(): Driver {
  const builtIn = withoutWarnings(
    () => process.getBuiltinModule('node:sqlite') as { DatabaseSync: Driver } | undefined,
  );
  if (builtIn !== undefined) return builtIn.DatabaseSync;
  try {
    return createRequire(import.meta.url)('libsql') as Driver;
  } catch (cause) {
    throw new Error('SQLite needs a Node with node:sqlite, or the optional package libsql', { cause });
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
