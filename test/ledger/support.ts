import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type LedgerOptions, openLedger } from '../../src/app/ledger/open.ts';
import type { Ledger, LedgerEntry } from '../../src/ledger/types.ts';
import type { RunReport } from '../../src/model/run.ts';
import { openDatabase } from '../../src/sqlite/driver.ts';
import { scratchFolder } from '../support/scratch.ts';

export interface TestLedger {
  ledger: Ledger;
  home: string;
  folder: string;
  file: string;
}

/** A real ledger that starts with `notes` entries, whose subjects are `note-1` and so on. */
export async function createLedger(notes = 0, options: LedgerOptions = {}): Promise<TestLedger> {
  const { home = scratchFolder() } = options;
  const ledger = await openLedger({ retention: '30d', ...options, home });
  onTestFinished(() => ledger.close());
  for (let number = 1; number <= notes; number++) await addNote(ledger, `note-${number}`);
  return { ledger, home, folder: join(home, 'ledger'), file: join(home, 'ledger', 'ledger.db') };
}

export function addNote(ledger: Ledger, subject: string, text = `text of ${subject}`): Promise<LedgerEntry> {
  return ledger.append({ type: 'note', subject, facts: { kept: true }, payload: { text } });
}

export function runSql(file: string, sql: string): void {
  const database = openDatabase(file);
  try {
    database.exec(sql);
  } finally {
    database.close();
  }
}

/** Edits the database as someone would who has first removed its guards. */
export function tamper(file: string, sql: string): void {
  const triggers = ['entries_only_at_end', 'entries_never_change', 'entries_never_go', 'payloads_never_change'];
  runSql(file, triggers.map((name) => `DROP TRIGGER IF EXISTS ${name};`).join('') + sql);
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const collected: Item[] = [];
  for await (const item of items) collected.push(item);
  return collected;
}

export function runReport(fields: Partial<RunReport>): RunReport {
  return {
    id: 'a1b2c3d4-0000',
    outcome: 'success',
    reason: 'exited',
    explanation: 'It exited with 0.',
    command: ['true'],
    cwd: '/',
    pid: 4242,
    startedAt: '2020-03-03T14:02:00.000Z',
    endedAt: '2020-03-03T14:02:01.500Z',
    durationMs: 1500,
    exitCode: 0,
    signal: null,
    stdout: '',
    stderr: '',
    partial: false,
    streams: { stdout: { bytes: 0, omittedBytes: 0 }, stderr: { bytes: 0, omittedBytes: 0 } },
    samples: [],
    masked: [],
    artifacts: [],
    limits: [],
    leftRunning: [],
    ...fields,
  };
}
