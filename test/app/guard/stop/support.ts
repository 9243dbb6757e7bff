import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { beforeEach, onTestFinished, vi } from 'vitest';
import { guard } from '../../../../src/app/guard/guard.ts';
import { withExistingLedger } from '../../../../src/app/ledger/open.ts';
import { scratchFolder } from '../../../support/scratch.ts';
import { Transcript } from '../../../support/transcript.ts';

export const GREEN = '===== 3 passed in 0.10s =====';
export const RED = '===== 1 failed, 2 passed in 0.10s =====';

export function useScratchHome() {
  beforeEach(() => {
    const home = scratchFolder();
    vi.stubEnv('HOME', home);
    vi.stubEnv('SAYDID_HOME', join(home, 'state'));
    vi.stubEnv('SAYDID', '');
    onTestFinished(() => void vi.unstubAllEnvs());
  });
}

/** A Claude Code session, whose transcript is saved before each event. */
export class Session {
  readonly id = randomUUID();
  readonly cwd: string;
  readonly log: Transcript;
  readonly file = join(scratchFolder(), `${this.id}.jsonl`);

  constructor(cwd = scratchFolder()) {
    this.cwd = cwd;
    this.log = new Transcript({ project: cwd });
  }

  run(command: string, output: string, exitCode = 0) {
    this.log.run(command, output, exitCode);
    return this;
  }

  edit(path: string) {
    this.log.tool('Edit', { file_path: path, old_string: 'total = 1', new_string: 'total = 2' }, 'Updated.');
    return this;
  }

  write(path: string) {
    this.log.tool('Write', { file_path: path, content: 'content' }, 'Created.');
    return this;
  }

  /** Puts what came before out of a hook's reach. */
  readMuch() {
    for (let count = 0; count < 12; count++) this.log.tool('Read', { file_path: 'data' }, 'x'.repeat(100_000));
    return this;
  }

  stop(message: string, more = {}) {
    return this.fire({ type: 'stop', message, isRetry: false, ...more });
  }

  retry(message: string, more = {}) {
    return this.stop(message, { isRetry: true, ...more });
  }

  prompt(text: string) {
    return this.fire({ type: 'prompt', text });
  }

  fire(fields) {
    const caller = { host: 'claude-code', sessionId: this.id, cwd: this.cwd, reachesModel: false };
    return guard({ ...caller, transcript: this.log.save(this.file), ...fields });
  }
}

export async function entriesOf(type: string) {
  const found = [];
  await withExistingLedger(async (ledger) => {
    for await (const entry of ledger.entries({ type })) found.push(entry);
  });
  return found.sort((a, b) => a.sequence - b.sequence);
}
