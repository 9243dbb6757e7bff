export interface SqliteRequest {
  /** A `file:` URL. */
  location: string;
  sql: string;
  timeoutMs: number;
  maxRows: number;
  /** The module from which `libsql` can be found. */
  parent: string;
}

/**
 * The whole program of the child process. It travels as text, which works from source and from any bundle, so it may
 * use nothing outside itself. It prints a line of JSON for each row, and then `true` or an error's message.
 */
export function answerQuery(): void {
  const { readFileSync, writeFileSync } = process.getBuiltinModule('node:fs');
  const { createRequire } = process.getBuiltinModule('node:module');
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  const { location, sql, timeoutMs, maxRows, parent }: SqliteRequest = JSON.parse(readFileSync(0, 'utf8'));

  // If the parent is killed, nobody else would stop a runaway query.
  const watchdog = `setTimeout(() => process.kill(process.pid, 'SIGKILL'), ${timeoutMs})`;
  new Worker(watchdog, { eval: true, stdout: true, stderr: true }).unref();

  try {
    const Driver = Object(process.getBuiltinModule('node:sqlite')).DatabaseSync ?? createRequire(parent)('libsql');
    const database = new Driver(location);
    database.exec(`PRAGMA busy_timeout = ${timeoutMs}; PRAGMA query_only = ON; BEGIN`);
    const statement = database.prepare(sql);
    (statement.setReadBigInts ?? statement.safeIntegers).call(statement, true);

    let count = 0;
    for (const row of statement.iterate()) {
      const line = JSON.stringify(row, function (this: Record<string, unknown>, column, value) {
        const raw = this[column];
        if (typeof raw === 'bigint') return Number.isSafeInteger(Number(raw)) ? Number(raw) : String(raw);
        const isBlob = raw instanceof Uint8Array || raw instanceof ArrayBuffer;
        return isBlob ? Buffer.from(new Uint8Array(raw)).toString('hex') : value;
      });
      writeFileSync(1, `${line}\n`);
      if (++count === maxRows) break;
    }
    writeFileSync(1, 'true\n');
  } catch (error) {
    writeFileSync(1, `${JSON.stringify(String(Object(error).message))}\n`);
  }
}
