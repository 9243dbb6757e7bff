import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { openDatabase } from '../../../sqlite/driver.ts';
import type { Scene, StandIn } from './types.ts';

const CALL = 'call_1';
const DATABASE = '.local/share/opencode/opencode.db';
const TABLES = `
  CREATE TABLE IF NOT EXISTS session (id, parent_id, directory, time_created, time_updated);
  CREATE TABLE IF NOT EXISTS message (id, session_id, time_created, time_updated, data);
  CREATE TABLE IF NOT EXISTS part (id, message_id, session_id, time_created, time_updated, data);`;

/** It speaks as saydid's plugin does. */
export const opencodeStandIn: StandIn = {
  stage(scene) {
    const { id, folder, script, output, exitCode, message } = scene;
    const state = { status: 'completed', input: { command: script }, output, metadata: { exit: exitCode } };
    const part = { type: 'tool', tool: 'bash', callID: CALL, state };
    store(scene, part);
    const caller = { sessionId: id, cwd: folder };
    return {
      start: { ...caller, type: 'session_start' },
      afterTool: { ...caller, type: 'after_tool', part },
      stop: { ...caller, type: 'stop', message },
    };
  },
  shell: ({ id, script }, shellFile) => ({
    script,
    env: { BASH_ENV: shellFile, SAYDID_SESSION: id, SAYDID_CALL: CALL },
  }),
  holding: /"hold":/,
};

function store({ id, folder }: Scene, part: object): void {
  const file = join(folder, DATABASE);
  mkdirSync(dirname(file), { recursive: true });
  const now = Date.now();
  const message = JSON.stringify({ role: 'assistant', time: { created: now } });
  const database = openDatabase(file);
  try {
    database.exec(TABLES);
    database.prepare('INSERT INTO session VALUES (?, NULL, ?, ?, ?)').run(id, folder, now, now);
    database.prepare('INSERT INTO message VALUES (?, ?, ?, ?, ?)').run(id, id, now, now, message);
    database.prepare('INSERT INTO part VALUES (?, ?, ?, ?, ?, ?)').run(id, id, id, now, now, JSON.stringify(part));
  } finally {
    database.close();
  }
}
