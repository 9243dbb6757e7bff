import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Turn } from '../harness/dialects/dialect.ts';
import { type Driver, DUMMY_KEY, type Rules } from '../harness/driver.ts';
import { SERVER_URL } from '../harness/isolation.ts';
import { type HostSession, writeFiles } from '../harness/session.ts';

const COMPACTION_LIMIT = 100_000;
/** The longest that Codex waits for a command before it answers that the command is still running. */
const PATIENCE = { yield_time_ms: 30_000 };
const OUTSIDE_SANDBOX = { sandbox_permissions: 'require_escalated', justification: 'It needs more than the sandbox.' };

/** With a provider that is named `OpenAI`, Codex compacts on the server. */
export function codexWith(providerName: string): Driver {
  return {
    host: 'codex',
    program: 'codex',

    configure({ home, project }, rules) {
      writeFiles(home, { '.codex/config.toml': configOf(project, providerName) });
      if (rules) writeFiles(home, { '.codex/rules/default.rules': rulesOf(rules) });
      return { MODEL_KEY: DUMMY_KEY };
    },
    async finishSetUp(session) {
      allowSaydidTools(session);
      await reviewHooks(session);
    },
    promptArguments: (prompt, isResumed) => ['exec', '--json', ...(isResumed ? ['resume', '--last'] : []), prompt],

    shell: (cmd) => call('exec_command', { cmd, ...PATIENCE }),
    shellThatNeedsApproval: (cmd) => call('exec_command', { cmd, ...PATIENCE, ...OUTSIDE_SANDBOX }),
    // Codex has no timeout of its own.
    shellWithTimeout: (cmd) => call('exec_command', { cmd: `timeout --preserve-status 5 ${cmd}`, ...PATIENCE }),
    writeFile(path, content) {
      const lines = content.trimEnd().replace(/^/gm, '+');
      return call('apply_patch', `*** Begin Patch\n*** Add File: ${path}\n${lines}\n*** End Patch`);
    },
    callSaydid: (tool, input) => call(`mcp__saydid__${tool}`, input),

    async compact(session, { prompt, work, summary, after }) {
      session.model.summary = summary;
      await session.prompt(prompt, [{ ...work, inputTokens: 2 * COMPACTION_LIMIT }, ...after]);
    },
  };
}

/** The default model reaches its tools through JavaScript. */
export function call(tool: string, input: unknown): Turn {
  const patience = `// @exec: ${JSON.stringify(PATIENCE)}`;
  return { tool: 'exec', input: `${patience}\ntext(await tools.${tool}(${JSON.stringify(input)}));` };
}

function configOf(project: string, providerName: string): string {
  return `model_provider = "scripted"
check_for_update_on_startup = false
sandbox_mode = "workspace-write"
approval_policy = "on-request"
model_auto_compact_token_limit = ${COMPACTION_LIMIT}

[model_providers.scripted]
name = "${providerName}"
base_url = "${SERVER_URL}/v1"
wire_api = "responses"
env_key = "MODEL_KEY"

# The throw-away home lies in /tmp, and has to be read-only in the sandbox as a real one is.
[sandbox_workspace_write]
exclude_slash_tmp = true

[analytics]
enabled = false

[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`;
}

function rulesOf({ allow, deny }: Rules): string {
  const rule = (start: string, decision: string): string =>
    `prefix_rule(pattern=${JSON.stringify(start.split(' '))}, decision="${decision}")\n`;
  return [...allow.map((start) => rule(start, 'allow')), ...deny.map((start) => rule(start, 'forbidden'))].join('');
}

/** Without a terminal, Codex cannot ask before it calls an MCP tool. On a busy machine it must wait for the server. */
function allowSaydidTools({ home }: HostSession): void {
  const file = join(home, '.codex/config.toml');
  const config = readFileSync(file, 'utf8');
  const settings = 'default_tools_approval_mode = "approve"\nrequired = true\nstartup_timeout_sec = 120\n';
  writeFileSync(file, config.replace('[mcp_servers.saydid]\n', `$&${settings}`));
}

/** Plays the user who reviews the hooks, through the server that Codex's own front ends talk to. */
export async function reviewHooks(session: HostSession): Promise<void> {
  const server = session.startHost('app-server');
  const exited = once(server, 'exit');
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const ask = async <Result>(method: string, params: object): Promise<Result> => {
    server.stdin.write(`${JSON.stringify({ id: method, method, params })}\n`);
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const { id, result, error } = JSON.parse(line.value);
      if (error) throw new Error(`${method}: ${error.message}`);
      if (id === method) return result;
    }
    throw new Error(`Codex ended without answering ${method}.`);
  };

  await ask('initialize', { clientInfo: { name: 'tests', version: '0' } });
  type Listing = { data: { hooks: { key: string; currentHash: string }[] }[] };
  const { data } = await ask<Listing>('hooks/list', { cwds: [session.project] });
  const reviews = data
    .flatMap(({ hooks }) => hooks)
    .map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]);
  const edit = { keyPath: 'hooks.state', mergeStrategy: 'upsert', value: Object.fromEntries(reviews) };
  await ask('config/batchWrite', { edits: [edit] });
  server.stdin.end();
  await exited;
}
