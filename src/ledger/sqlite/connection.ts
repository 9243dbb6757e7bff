import { setTimeout as sleep } from 'node:timers/promises';
import { SaydidError } from '../../model/errors.ts';
import { type Database, openDatabase, type Parameter, resultCode, type Statement } from '../../sqlite/driver.ts';

const SQLITE = { error: 1, busy: 5, ioError: 10, corrupt: 11, full: 13, notADatabase: 26 } as const;

/** SQLite's own wait blocks the event loop, and with it the deadlines of runs. Longer waits are ours. */
const BLOCKING_WAIT_MS = 20;
const MAX_PAUSE_MS = 20;
const LOCK_DEADLINE_MS = 10_000;

/** One SQLite connection that waits for locks without blocking, and fails in words that a user can act on. */
export class Connection {
  readonly file: string;
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();
  #isClosed = false;

  constructor(file: string) {
    this.file = file;
    try {
      this.#database = openDatabase(file);
      this.exec(`PRAGMA busy_timeout = ${BLOCKING_WAIT_MS}`);
    } catch (error) {
      throw explain(error, file);
    }
  }

  /** Does synchronous work, again and again while another process holds the lock. All SQL runs inside it. */
  async use<Result>(work: () => Result): Promise<Result> {
    const deadline = performance.now() + LOCK_DEADLINE_MS;
    for (;;) {
      if (this.#isClosed) throw new SaydidError('bad_usage', `The ledger ${this.file} has been closed.`);
      try {
        return work();
      } catch (error) {
        // `libsql` does not reset a statement that failed.
        this.#statements.clear();
        if (resultCode(error) !== SQLITE.busy || performance.now() > deadline) throw explain(error, this.file);
      }
      await sleep(Math.random() * MAX_PAUSE_MS);
    }
  }

  /** Takes every lock at the start, so that work which has begun never has to wait. */
  transact<Result>(work: () => Result): Promise<Result> {
    return this.use(() => {
      this.exec('BEGIN EXCLUSIVE');
      try {
        const result = work();
        this.exec('COMMIT');
        return result;
      } catch (error) {
        this.#rollBack();
        throw error;
      }
    });
  }

  exec(sql: string): void {
    this.#database.exec(sql);
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#prepare(sql).all(...parameters) as Row[];
  }

  run(sql: string, ...parameters: Parameter[]): void {
    this.#prepare(sql).run(...parameters);
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#statements.clear();
    this.#database.close();
  }

  #prepare(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #rollBack(): void {
    try {
      this.exec('ROLLBACK');
    } catch {
      // After a full disk or an I/O error, SQLite has already rolled back.
    }
  }
}

function explain(cause: unknown, file: string): SaydidError {
  if (cause instanceof SaydidError) return cause;
  const detail = cause instanceof Error ? cause.message : String(cause);
  const failure = (problem: string): SaydidError =>
    new SaydidError('bad_state', `Cannot use the ledger ${file}: ${problem}`, { cause });

  switch (resultCode(cause)) {
    case SQLITE.busy:
      return failure(`another process kept it locked for ${LOCK_DEADLINE_MS / 1000}s.`);
    case SQLITE.full:
      return failure('the disk is full. Free some space; earlier entries are safe.');
    case SQLITE.ioError:
      return failure('the disk refused a read or a write. Check its free space, your quota and the file size limit.');
    // Our SQL is fixed, so a plain error means that a table or a column is gone.
    case SQLITE.error:
    case SQLITE.corrupt:
    case SQLITE.notADatabase:
      return new SaydidError('damaged', `The ledger ${file} is damaged: ${detail}.`, { cause });
    default:
      return failure(`${detail}.`);
  }
}
