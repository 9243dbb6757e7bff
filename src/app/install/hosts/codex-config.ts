import { join } from 'node:path';
import { attempt } from '../../../model/attempt.ts';
import { readText } from '../files.ts';
import { Settings } from '../settings/settings.ts';
import { toml } from '../settings/toml.ts';
import type { Scope, Site } from '../types.ts';

export function codexFolder({ env, home, project }: Site, scope: Scope): string {
  return scope === 'project' ? join(project, '.codex') : env.CODEX_HOME || join(home, '.codex');
}

export function configFile(site: Site, scope: Scope): string {
  return join(codexFolder(site, scope), 'config.toml');
}

/** Undefined if the file cannot be parsed, which Codex says itself. */
export function readConfig(site: Site, scope: Scope): Settings | undefined {
  const file = configFile(site, scope);
  return attempt(() => new Settings(file, readText(file) ?? '', toml));
}

/** A project's setting goes before the user's. */
export function settingInForce(site: Site, ...path: string[]): unknown {
  return readConfig(site, 'project')?.get(path) ?? readConfig(site, 'user')?.get(path);
}
