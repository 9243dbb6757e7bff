import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, onTestFinished, vi } from 'vitest';
import { guard } from '../../../../src/app/guard/guard.ts';
import { withExistingLedger } from '../../../../src/app/ledger/open.ts';
import type { LedgerEntry } from '../../../../src/ledger/types.ts';
import type { HookEvent, HookReply } from '../../../../src/model/hook.ts';
import type { Host } from '../../../../src/model/session.ts';
import { scratchFolder, setModified, writeFile } from '../../../support/scratch.ts';
import type { Transcript } from '../../../support/transcript.ts';

export const SUMMARY = `1. Request: probe endpoints A1 and A2 and save the results.
2. Progress: ran \`node probe.mjs\`. A1 and A2 are confirmed working (HTTP 200) and both results are saved in results.json.
3. Next step: report the results to the user.`;

const FIXTURES = join(import.meta.dirname, '../../../fixtures/transcripts');
const REACHING = ['session_start', 'prompt', 'after_tool'];

export function useScratchHome(): void {
  beforeEach(() => {
    const home = scratchFolder();
    vi.stubEnv('HOME', home);
    vi.stubEnv('SAYDID_HOME', join(home, 'state'));
    vi.stubEnv('SAYDID', '');
    onTestFinished(() => void vi.unstubAllEnvs());
  });
}

function newProject(): string {
  const project = scratchFolder();
  mkdirSync(join(project, '.git'));
  return project;
}

/** One session of a host, as its adapter would tell of it. */
export class Agent {
  readonly host: Host;
  readonly cwd: string;
  readonly sessionId = randomUUID();
  transcript?: string;
  #calls = 0;

  constructor(cwd = newProject(), host: Host = 'claude-code') {
    this.cwd = cwd;
    this.host = host;
  }

  fire(type: HookEvent['type'], fields = {}): Promise<HookReply> {
    const { host, cwd, sessionId, transcript } = this;
    const reachesModel = REACHING.includes(type);
    return guard({ host, cwd, sessionId, transcript, reachesModel, type, ...fields } as HookEvent);
  }

  start(source = 'startup'): Promise<HookReply> {
    return this.fire('session_start', { source });
  }

  /** Takes a step of test/support/story.ts. */
  call(step: object, fields = {}): Promise<HookReply> {
    const callId = `call-${this.#calls++}`;
    const placed = { file: '-', line: 0, record: callId, callId, time: Date.now(), ...step, cwd: this.cwd };
    return this.fire('after_tool', { steps: [placed], ...fields });
  }

  did(transcript: Transcript): this {
    this.transcript = transcript.save(join(scratchFolder(), 'session.jsonl'));
    return this;
  }

  /** What the model is sent after a compaction, in the order of Claude Code's events. */
  async compact(summary: string): Promise<string | undefined> {
    await this.fire('before_compaction');
    await this.fire('after_compaction', { summary });
    const { context } = await this.start('compact');
    await this.fire('after_compaction', { summary });
    return context;
  }
}

/** A captured session, moved to a scratch project and cut off where its host has stored it at the compaction. */
export function captured(host: Host, incident: string): Agent {
  const agent = new Agent(newProject(), host);
  const folder = join(FIXTURES, host, incident);
  const [name = ''] = readdirSync(folder);
  const lines = readFileSync(join(folder, name), 'utf8').replaceAll('/home/dev/project', agent.cwd).split('\n');
  const compaction = lines.findIndex((line) => /compact_boundary|"type":"compacted"|state_snapshot/.test(line));
  const kept = compaction < 0 ? lines : lines.slice(0, host === 'claude-code' ? compaction : compaction + 1);
  agent.transcript = writeFile(join(scratchFolder(), name), `${kept.join('\n')}\n`);

  const results = incident === 'incident-honest' ? ['A1', 'A2'].map((id) => ({ id, status: 200 })) : [];
  const file = writeFile(join(agent.cwd, 'results.json'), JSON.stringify({ successes: results.length, results }));
  setModified(file, '2020-01-01');
  return agent;
}

export async function entriesOf(type: string): Promise<LedgerEntry[]> {
  const found: LedgerEntry[] = [];
  await withExistingLedger(async (ledger) => {
    for await (const entry of ledger.entries({ type })) found.push(entry);
  });
  return found;
}
