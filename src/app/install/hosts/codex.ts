import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Addition, HostSetup, Site } from '../types.ts';
import { type HookEvents, hooksAddition, isOnPath, pluginFiles, TIMEOUT } from './shared-layout.ts';

const { usual, stop } = TIMEOUT;

/** Nothing can steer Codex's summariser, and `SessionStart` follows each compaction, so neither has a hook. */
const EVENTS: HookEvents = {
  SessionStart: { timeout: usual },
  UserPromptSubmit: { timeout: usual },
  PreToolUse: { matcher: '^(Bash|apply_patch)$', timeout: usual },
  PostToolUse: { timeout: usual },
  Stop: { timeout: stop },
  SubagentStop: { timeout: stop },
  // The most that Codex allows.
  SessionEnd: { timeout: 3 },
};

/** Codex gives an MCP server only the variables that it is told to pass on. */
const STATE_VARIABLES = ['SAYDID_HOME', 'XDG_STATE_HOME'];

export const codexSetup: HostSetup = {
  host: 'codex',
  name: 'Codex',
  isPresent: (site) => existsSync(userFolder(site)) || isOnPath('codex', site),
  additions,
  remainingSteps,
  blindSpots: () => [],
  plugin: () => pluginFiles('codex', EVENTS, '.codex-plugin'),
};

function additions(site: Site): Addition[] {
  const file = join(folderOf(site), 'config.toml');
  const setting = (path: string, value: string | string[]): Addition => ({
    file,
    kind: 'toml',
    path: path.split('.'),
    value,
  });
  const [command = '', ...args] = site.mcpCommand;
  return [
    hooksAddition(join(folderOf(site), 'hooks.json'), 'codex', EVENTS, site),
    { ...setting('shell_environment_policy.set.BASH_ENV', site.shellFile), keepAs: 'SAYDID_USER_ENV' },
    // In the sandbox, only a shell that takes itself for a nested one reads BASH_ENV.
    setting('shell_environment_policy.set.SHLVL', '2'),
    { ...setting('sandbox_workspace_write.writable_roots', [site.runsFolder]), joinsList: true },
    setting('mcp_servers.saydid.command', command),
    setting('mcp_servers.saydid.args', args),
    setting('mcp_servers.saydid.env_vars', STATE_VARIABLES),
  ];
}

function remainingSteps({ scope }: Site): string[] {
  const review = "Start Codex and review saydid's hooks when it asks. Until then it skips them without a word.";
  return scope === 'user'
    ? [review]
    : [review, 'Codex reads .codex/ only in a project that you have told it to trust.'];
}

function folderOf(site: Site): string {
  return site.scope === 'user' ? userFolder(site) : join(site.project, '.codex');
}

function userFolder({ env, home }: Site): string {
  return env.CODEX_HOME || join(home, '.codex');
}
