import { noteSkipped } from '../damage.ts';
import type { FileRecord, Header } from '../host-reader.ts';
import type { RecordBatches } from '../input/records.ts';
import { notATranscript, Refusal } from '../input/refusal.ts';
import { type Database, openReadOnly } from '../input/sqlite.ts';
import { asName, asNumber, asText, asTime, type Json, parseObject } from '../json.ts';
import type { Damage, SourceFile } from '../types.ts';

interface StoredSession {
  file: SourceFile;
  header: Header;
}

const TABLES = `SELECT name FROM sqlite_master WHERE type = 'table'`;

/** `octet_length` takes a value's size from its row's header, so no content is read. */
const SESSIONS = `
  SELECT session.id, parent_id, directory, session.time_created,
         sum(octet_length(part.data)) AS size, max(session.time_updated, max(part.time_updated)) AS modified
  FROM session JOIN part ON part.session_id = session.id
  GROUP BY session.id`;

/** OpenCode 2 keeps its sessions in other tables. They are listed, so that the audit can say that it skipped them. */
const NEWER_SESSIONS = 'SELECT id, parent_id, directory, time_created, time_updated AS modified FROM session_v2';

const SESSION = 'SELECT id, parent_id, directory, time_created FROM session WHERE id = ?';
const MESSAGE_IDS = 'SELECT id FROM message WHERE session_id = ? ORDER BY time_created, id';
const MESSAGE = 'SELECT id, data FROM message WHERE id = ?';
const PARTS = 'SELECT id, data FROM part WHERE message_id = ? ORDER BY id';

/** The sessions that hold anything, each with a size and a time that change when it does. */
export function listSessions(path: string): StoredSession[] {
  const database = openReadOnly(path);
  try {
    const tables = tablesOf(database);
    const isKnown = ['session', 'message', 'part'].every((table) => tables.has(table));
    const isNewer = tables.has('session_v2');
    if (!isKnown && !isNewer) throw notATranscript(path, "is an SQLite database, but not OpenCode's");
    const known = isKnown ? database.prepare(SESSIONS).all() : [];
    const ids = new Set(known.map(({ id }) => id));
    const newer = isNewer ? database.prepare(NEWER_SESSIONS).all() : [];
    return [...known, ...newer.filter(({ id }) => !ids.has(id))].map((row) => toSession(path, row));
  } finally {
    database.close();
  }
}

/** One session in the shape of its export. Each query is short, so no read stays open while steps are consumed. */
export async function* databaseRecords(path: string, sessionId: string, damage: Damage): RecordBatches {
  const database = openReadOnly(path);
  try {
    const [session] = tablesOf(database).has('session') ? database.prepare(SESSION).all(sessionId) : [];
    if (session === undefined) {
      const cause = `holds ${sessionId} no longer, or in the format of OpenCode 2, which saydid does not read`;
      throw new Refusal({ path, code: 'unreadable', cause });
    }
    yield [toHeaderRecord(session)];
    for (const record of messagesOf(database, sessionId, damage)) yield [record];
  } finally {
    database.close();
  }
}

function tablesOf(database: Database): Set<unknown> {
  const rows = database.prepare(TABLES).all();
  return new Set(rows.map(({ name }) => name));
}

function toSession(path: string, row: Json): StoredSession {
  const id = asText(row.id);
  return {
    file: { path, sessionId: id, size: asNumber(row.size) ?? 0, modified: asNumber(row.modified) ?? 0 },
    header: { id, project: asName(row.directory), started: asTime(row.time_created), parent: asName(row.parent_id) },
  };
}

function toHeaderRecord({ id, directory, parent_id: parentID, time_created: created }: Json): FileRecord {
  return { value: { info: { id, directory, parentID, time: { created } } }, line: 1 };
}

/** A step's line is the position of its part among the session's parts. */
function* messagesOf(database: Database, sessionId: string, damage: Damage): Iterable<FileRecord> {
  const selectMessage = database.prepare(MESSAGE);
  const selectParts = database.prepare(PARTS);
  let partsBefore = 0;
  for (const { id } of database.prepare(MESSAGE_IDS).all(sessionId)) {
    const [info] = parseRows(selectMessage.all(asText(id)), damage);
    const parts = parseRows(selectParts.all(asText(id)), damage);
    const line = partsBefore + 1;
    partsBefore += parts.length;
    if (info !== undefined)
      yield { value: { info, parts }, line, lineOf: ([, index]) => line + (asNumber(index) ?? 0) };
  }
}

function parseRows(rows: readonly Json[], damage: Damage): Json[] {
  return rows.flatMap(({ id, data }) => {
    const value = parseObject(asText(data));
    if (value === undefined) noteSkipped(damage, Buffer.byteLength(asText(data)));
    return value === undefined ? [] : [{ ...value, id }];
  });
}
