import { SaydidError } from '../../model/errors.ts';
import type { Connection } from './connection.ts';

/** A file of version n has had the first n applied. Add to the end, and never edit one that has been released. */
const MIGRATIONS = [
  `CREATE TABLE entries (
     sequence INTEGER PRIMARY KEY,
     version INTEGER NOT NULL,
     time TEXT NOT NULL,
     type TEXT NOT NULL,
     subject TEXT NOT NULL,
     facts TEXT NOT NULL,
     payload_digest TEXT,
     previous TEXT,
     key_id TEXT NOT NULL,
     hash TEXT NOT NULL,
     signature TEXT NOT NULL
   ) STRICT;
   CREATE INDEX entries_by_subject ON entries (subject);
   CREATE INDEX entries_by_type ON entries (type);

   CREATE TABLE payloads (
     sequence INTEGER PRIMARY KEY,
     appended TEXT NOT NULL,
     salt TEXT NOT NULL,
     payload TEXT NOT NULL
   ) STRICT;
   CREATE INDEX payloads_by_age ON payloads (appended);

   CREATE TRIGGER entries_only_at_end BEFORE INSERT ON entries
     WHEN NEW.sequence <> 1 + coalesce((SELECT max(sequence) FROM entries), 0)
     BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
   CREATE TRIGGER entries_never_change BEFORE UPDATE ON entries
     BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
   CREATE TRIGGER entries_never_go BEFORE DELETE ON entries
     BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
   CREATE TRIGGER payloads_never_change BEFORE UPDATE ON payloads
     BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;`,
];

/**
 * A rollback journal and not WAL. SQLite before 3.51.3 can lose commits in WAL mode, one file may meet several
 * versions of Node, and a WAL keeps erased payloads for as long as any reader holds it.
 */
const SETTINGS = 'PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON';

/** Brings a file up to date in one transaction. A file from a newer saydid is refused before anything is set. */
export async function prepareSchema(connection: Connection, migrations: readonly string[] = MIGRATIONS): Promise<void> {
  const version = await connection.read(() => readVersion(connection, migrations));
  await connection.execAlone(SETTINGS);
  if (version === migrations.length) return;

  await connection.write(() => {
    // Another process may have migrated while this one waited for the lock.
    for (const migration of migrations.slice(readVersion(connection, migrations))) connection.exec(migration);
    connection.exec(`PRAGMA user_version = ${migrations.length}`);
  });
}

/** Throws if the file is of a version that this saydid does not know. */
export function readVersion(connection: Connection, migrations: readonly string[] = MIGRATIONS): number {
  const version = connection.all<{ user_version: number }>('PRAGMA user_version')[0]?.user_version ?? 0;
  if (version <= migrations.length) return version;
  throw new SaydidError(
    'bad_state',
    `The ledger ${connection.file} has format ${version}, and this saydid reads up to ${migrations.length}. Upgrade saydid.`,
  );
}
