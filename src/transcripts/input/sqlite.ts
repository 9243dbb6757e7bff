import { existsSync, realpathSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { type Database, openDatabase, type Statement } from '../../sqlite/driver.ts';
import type { Json } from '../json.ts';

/** Runs a query to its end, so that no read stays open. */
export type Query = (sql: string, ...parameters: string[]) => Json[];

interface Connection {
  database: Database;
  statements: Map<string, Statement>;
  closing: NodeJS.Timeout;
}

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
  const database = openDatabase(location);
  database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  const close = (): void => {
    connections.delete(key);
    database.close();
  };
  const connection = { database, statements: new Map(), closing: setTimeout(close, IDLE_MS).unref() };
  connections.set(key, connection);
  return connection;
}
