import { userInfo } from 'node:os';
import pg from 'pg';
import { parseIntoClientConfig } from 'pg-connection-string';
import { attempt } from '../../model/attempt.ts';
import { ReadFailure, tooLarge } from '../../model/reading.ts';
import { errorCode, errorMessage } from '../../model/system-error.ts';
import type { Bounds } from '../collector.ts';
import { MAX_ROWS, type Row } from './rows.ts';

const DEFAULT_PORT = 5432;
const QUERY_CANCELED = '57014';
/** Room for the messages around the rows. */
const PROTOCOL_BYTES = 64 * 1024;
const { INT8, NUMERIC, DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL, BYTEA } = pg.types.builtins;

/** The driver would give counts as text, and read a time with no zone in this machine's. */
const PARSERS = new Map<number, (text: string) => unknown>([
  [INT8, (text) => (Number.isSafeInteger(Number(text)) ? Number(text) : text)],
  [NUMERIC, (text) => (Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER ? Number(text) : text)],
  [TIMESTAMP, (text) => toIsoTime(`${text}Z`) ?? text],
  [TIMESTAMPTZ, (text) => toIsoTime(text) ?? text],
  [DATE, String],
  [INTERVAL, String],
  [BYTEA, String],
]);

/** Runs one query in a read-only transaction, which is never committed. */
export async function queryPostgres(url: string, sql: string, { timeoutMs, maxBytes, signal }: Bounds): Promise<Row[]> {
  signal.throwIfAborted();
  const client = new pg.Client(configOf(url));
  // Whatever breaks the connection also rejects the call that is waiting.
  client.on('error', () => {});
  signal.addEventListener('abort', () => client.connection.stream.destroy());
  try {
    await client.connect().catch((error: unknown) => {
      throw new ReadFailure('unreachable', `Cannot connect to PostgreSQL: ${errorMessage(error) || errorCode(error)}.`);
    });
    limitBytes(client, maxBytes);
    return await fetchRows(client, sql, timeoutMs);
  } catch (error) {
    if (error instanceof ReadFailure) throw error;
    const reason = errorCode(error) === QUERY_CANCELED ? 'timeout' : 'unreadable';
    throw new ReadFailure(reason, `PostgreSQL refused the query: ${errorMessage(error)}.`);
  } finally {
    await client.end();
  }
}

async function fetchRows(client: pg.Client, sql: string, timeoutMs: number): Promise<Row[]> {
  // The server does not notice a client that has left, so it must keep the deadline itself.
  await client.query(`BEGIN READ ONLY; SET LOCAL statement_timeout = ${timeoutMs}; SET LOCAL DateStyle = ISO`);
  // The extended protocol takes only one statement, and a cursor only a query: no COMMIT, COPY or DO.
  const declaration = { text: `DECLARE evidence NO SCROLL CURSOR FOR ${sql}`, queryMode: 'extended' };
  await client.query(declaration);
  return (await client.query<Row>(`FETCH ${MAX_ROWS + 1} FROM evidence`)).rows;
}

/** The driver gathers a row whole, so the limit is held on the socket. */
function limitBytes({ connection: { stream } }: pg.Client, maxBytes: number): void {
  let received = 0;
  stream.on('data', (chunk: Buffer) => {
    received += chunk.length;
    if (received > maxBytes + PROTOCOL_BYTES) stream.destroy(tooLarge(maxBytes));
  });
}

/** The driver takes whatever is left empty from PG* variables. Only the password may come from there. */
function configOf(url: string): pg.ClientConfig {
  const given = attempt(() => parseIntoClientConfig(url));
  if (given === undefined) {
    throw new ReadFailure('unreachable', 'The postgres:// URL is malformed, or names a certificate that is missing.');
  }
  const user = given.user || userInfo().username;
  return {
    ...given,
    host: given.host || 'localhost',
    port: given.port || DEFAULT_PORT,
    user,
    database: given.database || user,
    options: given.options || (process.env.PGOPTIONS && ' '),
    ssl: given.ssl ? { rejectUnauthorized: true, ...Object(given.ssl) } : false,
    application_name: 'saydid',
    types: { getTypeParser: (type: number) => PARSERS.get(type) ?? pg.types.getTypeParser(type) },
  };
}

/** Undefined for `infinity`. */
function toIsoTime(text: string): string | undefined {
  return attempt(() => new Date(text.replace(' ', 'T').replace(/[+-]\d\d$/, '$&:00')).toISOString());
}
