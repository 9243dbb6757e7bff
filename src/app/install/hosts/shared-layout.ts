import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Host } from '../../../model/session.ts';
import { quoteWord } from '../../../shell/quote.ts';
import { packageVersion } from '../../package.ts';
import type { Addition, Site } from '../types.ts';

// What the hosts have in common. Codex and Gemini CLI have taken over Claude Code's layout of hooks.

export type HookEvents = Extract<Addition, { kind: 'hooks' }>['events'];

/** In seconds. A stop may run the project's checks, which keep to a time budget of their own. */
export const TIMEOUT = { usual: 30, stop: 900 };

export const PLUGIN_DESCRIPTION = 'Checks what the agent says against what it did. Needs the saydid command.';

export function hooksAddition(file: string, host: Host, events: HookEvents, site: Site): Addition {
  return { file, kind: 'hooks', command: `${site.hookCommand.map(quoteWord).join(' ')} ${host}`, events };
}

export function isOnPath(program: string, { env }: Site): boolean {
  return (env.PATH ?? '').split(delimiter).some((folder) => folder !== '' && existsSync(join(folder, program)));
}

/** A marketplace that holds one plugin, at its root. `manifestFolder` is where the host looks for the plugin's name. */
export function pluginFiles(host: Host, events: HookEvents, manifestFolder: string): Record<string, string> {
  const about = { name: 'saydid', description: PLUGIN_DESCRIPTION };
  const owner = { name: 'saydid' };
  return {
    '.claude-plugin/marketplace.json': toJson({ ...about, owner, plugins: [{ ...about, source: './' }] }),
    [`${manifestFolder}/plugin.json`]: toJson({ ...about, version: packageVersion(), author: owner, license: 'MIT' }),
    'hooks/hooks.json': pluginHooks(host, events),
    '.mcp.json': toJson({ mcpServers: { saydid: { command: 'saydid', args: ['mcp'] } } }),
  };
}

/** The hooks say nothing where saydid is not installed. */
export function pluginHooks(host: Host, events: HookEvents): string {
  const command = `if command -v saydid >/dev/null 2>&1; then saydid hook ${host}; else cat >/dev/null; fi`;
  const hooks = Object.entries(events).map(([event, { matcher, timeout }]) => [
    event,
    [{ matcher, hooks: [{ type: 'command', command, timeout }] }],
  ]);
  return toJson({ hooks: Object.fromEntries(hooks) });
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
