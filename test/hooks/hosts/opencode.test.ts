import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { opencode } from '../../../src/hooks/hosts/opencode.ts';
import type { HookEvent } from '../../../src/model/hook.ts';
import { scratchFolder, writeFile } from '../../support/scratch.ts';
import { eventsOf, stepsOf } from './captured.ts';

// The plugin and the adapter are two ends of one protocol, so they are tested together, with a stand-in for the hook.

type Handlers = Record<string, (input: object, output?: object) => Promise<void>>;

const CALL = { tool: 'bash', sessionID: 'ses_1', callID: 'c1' };
const SHELL_PATHS = { shellFile: '/state/observe.sh', zshFolder: '/state/zsh' };

async function startPlugin(hook: string): Promise<{ plugin: Handlers; events: () => Promise<HookEvent[]> }> {
  const folder = scratchFolder();
  const log = join(folder, 'payloads.jsonl');
  const source = readFileSync('assets/opencode-plugin.js', 'utf8').replace(
    "['saydid', 'hook', 'opencode']",
    JSON.stringify(['/bin/sh', '-c', `{ cat; echo; } >> ${log}; ${hook}`]),
  );
  const { saydid } = await import(writeFile(join(folder, 'plugin.mjs'), source));
  const lines = (): string[] => (existsSync(log) ? readFileSync(log, 'utf8').trimEnd().split('\n') : []);
  return {
    plugin: await saydid({ client: {}, directory: '/project' }),
    events: () =>
      eventsOf(
        opencode,
        lines().map((line) => JSON.parse(line)),
      ),
  };
}

function replying(reply: object): string {
  return `echo '${JSON.stringify(reply)}'`;
}

function partEvent(part: object): object {
  return { event: { type: 'message.part.updated', properties: { part: { sessionID: 'ses_1', ...part } } } };
}

afterEach(() => void vi.unstubAllEnvs());

test('a command that was killed is a step that timed out, and the reply joins its result', async () => {
  const { plugin, events } = await startPlugin(replying({ context: 'saydid: killed.' }));
  const output = 'A1 HTTP 200\n\n<shell_metadata>\nshell tool terminated command after exceeding timeout 3000 ms.';
  const result = { output, metadata: { exit: null } };

  await plugin['tool.execute.after']?.({ ...CALL, args: { command: 'node probe.mjs' } }, result);

  expect(stepsOf(await events())).toMatchObject([
    { callId: 'c1', script: 'node probe.mjs', cwd: '/project', ending: { outcome: 'timeout' }, output: 'A1 HTTP 200' },
  ]);
  expect(result.output).toBe(`${output}\n\n<hook_context>\nsaydid: killed.\n</hook_context>`);
});

test('a call is refused by throwing, and is not changed', async () => {
  const { plugin, events } = await startPlugin(replying({ hold: 'saydid: no.' }));
  const args = Object.freeze({ filePath: 'site/sitemap.xml', content: '' });

  await expect(plugin['tool.execute.before']?.({ ...CALL, tool: 'write' }, { args })).rejects.toThrow('saydid: no.');
  expect(await events()).toMatchObject([{ type: 'before_tool', paths: ['/project/site/sitemap.xml'] }]);
});

test.each(['exit 2', 'echo nonsense', 'echo null', 'kill -9 $$'])('a broken hook stops nothing: %s', async (hook) => {
  const { plugin } = await startPlugin(hook);

  await expect(plugin['tool.execute.before']?.(CALL, { args: { command: 'ls' } })).resolves.toBeUndefined();
  await expect(plugin['chat.message']?.(CALL, {})).resolves.toBeUndefined();
});

test('a call that failed is a step too, though the model cannot be told any more', async () => {
  const { plugin, events } = await startPlugin('');
  const state = { status: 'error', input: { filePath: 'a.txt', oldString: 'x', newString: 'y' }, error: 'Not found.' };

  await plugin.event?.(partEvent({ type: 'tool', tool: 'edit', callID: 'c1', state }));
  await plugin.dispose?.({});

  expect(await events()).toMatchObject([{ reachesModel: false, steps: [{ type: 'edit', outcome: 'failure' }] }]);
});

test.each([
  ['stop', [{ type: 'stop', message: 'Done.', isRetry: false }]],
  ['tool-calls', []],
])('only the words of a step that ends in %j are an answer: %j', async (reason, expected) => {
  const { plugin, events } = await startPlugin('');

  await plugin['experimental.text.complete']?.(CALL, { text: 'Done.' });
  await plugin.event?.(partEvent({ type: 'step-finish', reason }));
  await plugin.event?.({ event: { type: 'session.idle', properties: { sessionID: 'ses_1' } } });
  await plugin.dispose?.({});

  expect(await events()).toMatchObject(expected);
});

test.each([
  ['/bin/bash', { BASH_ENV: '/state/observe.sh', SAYDID_USER_ENV: '/mine.sh' }],
  ['/bin/zsh', { ZDOTDIR: '/state/zsh', SAYDID_USER_ZDOTDIR: '/mine' }],
])("%s gets saydid's start-up file, and the name of the user's", async (shell, variables) => {
  vi.stubEnv('SHELL', shell).stubEnv('BASH_ENV', '/mine.sh').stubEnv('ZDOTDIR', '/mine');
  const { plugin } = await startPlugin(replying({ shellPaths: SHELL_PATHS }));
  const env = {};

  await plugin['tool.execute.before']?.(CALL, { args: { command: 'ls' } });
  await plugin['shell.env']?.(CALL, { env });

  expect(env).toEqual({ ...variables, SAYDID_CALL: 'c1', SAYDID_SESSION: 'ses_1' });
});

test('the database is where the host keeps it', async () => {
  const event = await opencode.read(
    { type: 'session_end', sessionId: 'ses_1', cwd: '/project' },
    { XDG_DATA_HOME: '/data' },
  );

  expect(event?.transcript).toBe('/data/opencode/opencode.db');
});
