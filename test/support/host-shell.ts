import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { shellPaths } from '../../src/app/guard/shell/paths.ts';
import type { Host } from '../../src/model/session.ts';
import { quoteWord } from '../../src/shell/quote.ts';
import { writeFile } from './scratch.ts';
import { type Result, User } from './user.ts';

const CLAUDE_PREAMBLE = readFileSync('test/fixtures/shell/claude-code-preamble.txt', 'utf8').trim();

export interface CallOptions {
  id?: string;
  env?: Record<string, string>;
  shell?: 'bash' | 'zsh';
  flags?: string;
  /** As the host would run it if saydid were not installed. */
  isPlain?: boolean;
}

/** Runs commands in a real shell, wrapped as each host wraps them, in a project whose tests fail and whose lint passes. */
export class HostShell extends User {
  readonly paths = shellPaths(this.state);
  readonly envFile = join(this.home, 'env.sh');
  session = 'session-1';

  static async start(): Promise<HostShell> {
    const host = new HostShell();
    onTestFinished(() => rmSync(host.paths.runsFolder, { recursive: true, force: true }));
    writeFile(join(host.home, 'test.sh'), 'echo running; echo warned >&2; exit 3\n');
    writeFile(join(host.home, 'lint.sh'), 'echo clean\n');
    await host.hook('claude-code', { hook_event_name: 'SessionStart', source: 'startup' });
    return host;
  }

  /** What the hook printed. */
  async hook(host: Host, payload: object): Promise<string> {
    const common = { session_id: this.session, cwd: this.home, transcript_path: join(this.home, 'transcript.jsonl') };
    const input = JSON.stringify({ ...common, ...payload });
    const main = join(this.packageFolder, 'dist', 'hook', 'main.cjs');
    return (await this.run(process.execPath, [main, host], { input, env: { CLAUDE_ENV_FILE: this.envFile } })).stdout;
  }

  async call(host: Host, command: string, options: CallOptions = {}): Promise<Result> {
    const { shell = 'bash', flags = '-c' } = options;
    const env = { PATH: process.env.PATH, HOME: this.home, ...options.env, ...this.#variables(host, options) };
    const args = [shell, flags, this.#wrap(host, command, options)];
    const [program = '', ...rest] = host === 'codex' ? ['sh', '-c', 'trap "" PIPE; exec "$@"', 'sh', ...args] : args;
    const child = spawn(program, rest, { cwd: this.home, env, stdio: ['ignore', 'pipe', 'pipe'] });
    const streams = [child.stdout, child.stderr].map((stream) => (stream ? text(stream) : ''));
    const [stdout = '', stderr = ''] = (await Promise.all([Promise.all(streams), once(child, 'close')]))[0];
    return { status: child.exitCode ?? -1, stdout, stderr };
  }

  /** The endings of the files in the runs folder. */
  files(): string[] {
    const names = existsSync(this.paths.runsFolder) ? readdirSync(this.paths.runsFolder) : [];
    return names.map((name) => name.slice(name.lastIndexOf('.'))).sort();
  }

  #wrap(host: Host, command: string, { isPlain }: CallOptions): string {
    if (host === 'gemini-cli') {
      return `_bgpids_file=/dev/null\n(\n  trap 'jobs -p > "$_bgpids_file"' EXIT\n${command}\n)\n__code=$?\nexit $__code`;
    }
    if (host !== 'claude-code') return command;
    const fromHooks = isPlain ? ':' : readFileSync(this.envFile, 'utf8').trim();
    const word = `'${command.replaceAll("'", `'"'"'`)}'`;
    const cwdFile = quoteWord(join(this.home, 'cwd'));
    return `true && ${fromHooks}\n: && ${CLAUDE_PREAMBLE} && eval ${word} < /dev/null && pwd -P >| ${cwdFile}`;
  }

  #variables(host: Host, { id = 'call-1', isPlain, env, shell }: CallOptions): Record<string, string> {
    if (isPlain) return {};
    if (host === 'claude-code') return { CLAUDE_CODE_SESSION_ID: this.session };
    const standIn: Record<string, string> =
      shell === 'zsh'
        ? { ZDOTDIR: this.paths.zshFolder }
        : { BASH_ENV: this.paths.shellFile, SAYDID_USER_ENV: env?.BASH_ENV ?? '' };
    if (host === 'codex') return { ...standIn, CODEX_TOOL_CALL_ID: id, CODEX_SESSION_ID: this.session, SHLVL: '2' };
    return host === 'opencode' ? { ...standIn, SAYDID_CALL: id, SAYDID_SESSION: this.session } : standIn;
  }
}
