import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { findPolicy } from '../../../src/app/guard/policy.ts';
import { type GuardedSession, notesOf } from '../../../src/app/guard/session.ts';
import { acceptPolicy, describePolicy } from '../../../src/app/trust/accept.ts';
import type { Caller } from '../../../src/model/hook.ts';
import { scratchFolder, writeFile } from '../../support/scratch.ts';

/** A repository with a saydid.yaml, in a throw-away home. */
export class Site {
  readonly home = scratchFolder();
  readonly folder = join(this.home, 'shop');
  readonly caller: Caller = { host: 'codex', sessionId: 'one', cwd: this.folder, reachesModel: true };

  constructor(yaml: string) {
    vi.stubEnv('HOME', this.home).stubEnv('SAYDID_HOME', join(this.home, 'state'));
    onTestFinished(() => void vi.unstubAllEnvs());
    mkdirSync(join(this.folder, '.git'), { recursive: true });
    this.write('saydid.yaml', yaml);
  }

  get session(): GuardedSession {
    return { mode: 'hold', policy: findPolicy(this.folder), notes: notesOf(this.caller) };
  }

  write(path: string, content: string): string {
    return writeFile(join(this.folder, path), content);
  }

  async accept(): Promise<this> {
    await acceptPolicy(this.folder, (await describePolicy(this.folder))?.sha256 ?? '');
    return this;
  }
}
