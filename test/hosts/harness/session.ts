import { type ChildProcessWithoutNullStreams, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { inject, onTestFinished } from 'vitest';
import { attempt } from '../../../src/model/attempt.ts';
import type { Driver, Rules } from './driver.ts';
import { hostPath, SYSTEM_PATH, spawnIsolated } from './isolation.ts';
import { type ModelRequest, type Script, ScriptedModel } from './model.ts';

/** An object is written as JSON, and a text that starts with `#!` is made executable. */
export type Files = Record<string, string | object>;

interface Options {
  files?: Files;
  rules?: Rules;
  /** Takes the place of `saydid init`. */
  install?(session: HostSession): Promise<unknown>;
}

/** A real host in a throw-away home, with a scratch project and a scripted model. It ends with its test. */
export class HostSession {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'host-')));
  readonly home = join(this.folder, 'home');
  readonly project = join(this.home, 'project');
  /** Holds `saydid`, and is on the PATH. */
  readonly bin = join(this.folder, 'bin');
  readonly model = new ScriptedModel();
  readonly env: Record<string, string> = {
    PATH: `${this.bin}:${dirname(process.execPath)}:${SYSTEM_PATH}`,
    HOME: this.home,
    SAYDID_HOME: join(this.home, 'saydid-state'),
    TMPDIR: join(this.folder, 'tmp'),
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
    npm_config_update_notifier: 'false',
  };
  readonly #driver: Driver;
  readonly #socket = join(this.folder, 'server.sock');
  readonly #server = createServer((request, response) =>
    this.#serve(request, response).catch(() => response.destroy()),
  );
  readonly #children: ChildProcessWithoutNullStreams[] = [];
  #isResumed = false;

  static async open(driver: Driver, { files = {}, rules, install }: Options = {}): Promise<HostSession> {
    const session = new HostSession(driver);
    onTestFinished(() => session.#close());
    await once(session.#server.listen(session.#socket), 'listening');
    writeFiles(session.project, files);
    Object.assign(session.env, driver.configure(session, rules));
    await (install?.(session) ?? session.saydid('init', '--host', driver.host, '--yes'));
    await driver.finishSetUp?.(session);
    return session;
  }

  private constructor(driver: Driver) {
    this.#driver = driver;
    for (const folder of [this.project, this.bin, join(this.folder, 'tmp')]) mkdirSync(folder, { recursive: true });
    symlinkSync(join(inject('packageFolder'), 'bin/saydid.js'), join(this.bin, 'saydid'));
    execFileSync('git', ['init', '--quiet', '--initial-branch=main'], { cwd: this.project, env: this.env });
  }

  /** Plays a script in answer to a prompt, and returns the agent's requests. Later prompts resume the conversation. */
  async prompt(prompt: string, script: Script): Promise<ModelRequest[]> {
    const earlier = this.model.requests.length;
    this.model.script = [...script];
    await this.host(...this.#driver.promptArguments(prompt, this.#isResumed));
    this.#isResumed = true;
    return this.model.requests.slice(earlier).filter(({ kind }) => kind === 'turn');
  }

  /** The next prompt starts a new conversation in the same project. */
  startAfresh(): void {
    this.#isResumed = false;
  }

  host(...args: string[]): Promise<string> {
    return outputOf(this.startHost(...args));
  }

  saydid(...args: string[]): Promise<string> {
    return outputOf(this.start('saydid', ...args));
  }

  startHost(...args: string[]): ChildProcessWithoutNullStreams {
    return this.start(hostPath(this.#driver.program), ...args);
  }

  start(...command: string[]): ChildProcessWithoutNullStreams {
    const child = spawnIsolated(command, { cwd: this.project, env: this.env, socket: this.#socket });
    this.#children.push(child);
    return child;
  }

  /** Besides the model, the server shows the project's `site` folder. */
  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url ?? '';
    if (path.startsWith('/site/')) response.end(readFileSync(join(this.project, path.replace(/\?.*/, ''))));
    else this.model.answer(path, await text(request), response);
  }

  #close(): void {
    for (const child of this.#children) child.kill('SIGKILL');
    this.#server.close().closeAllConnections();
    writeFiles(this.folder, { 'requests.json': this.model.requests });
    const leftovers = process.env.HOSTS_KEEP ? [] : [...this.#runsFolders(), this.folder];
    for (const folder of leftovers) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  /** The one thing that saydid keeps outside the home. */
  #runsFolders(): string[] {
    const script = attempt(() => readFileSync(join(this.home, 'saydid-state/shell/observe.sh'), 'utf8'));
    return /\/tmp\/saydid-runs-[\w-]+/.exec(script ?? '') ?? [];
  }
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    const written = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), written, { mode: written.startsWith('#!') ? 0o755 : 0o644 });
  }
}

/** What a program printed. It throws if the program failed. */
export async function outputOf(child: ChildProcessWithoutNullStreams): Promise<string> {
  child.stdin.end();
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  if (code === 0) return stdout;
  throw new Error(`${child.spawnargs.slice(-6).join(' ')} exited with ${code}:\n${stderr}\n${stdout.slice(-3000)}`);
}
