import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SaydidError } from '../../../model/errors.ts';
import { errorMessage } from '../../../model/system-error.ts';
import { sha256 } from '../../../signing/keys.ts';
import { findConfig } from '../../config/on-disk.ts';
import { CONFIG_NAME } from '../../config/search.ts';
import { acceptPolicy, describePolicy, type PolicyDescription } from '../../trust/accept.ts';
import { recordName, saveRecord } from '../record.ts';
import { isAtHome, siteAt } from '../site.ts';
import { proposeChecks } from './checks.ts';
import { renderProposal } from './render.ts';
import { proposeTargets } from './targets.ts';

export type ConfigPlan =
  | { state: 'none' }
  | { state: 'proposed'; file: string; text: string }
  | { state: 'broken'; problem: string }
  | ({ state: 'existing' } & PolicyDescription);

/** `none`: this is no project, or there is nothing to propose. */
export async function planConfig(cwd: string): Promise<ConfigPlan> {
  if (findConfig(cwd) !== undefined) return describeExisting(cwd);
  const site = siteAt(cwd, 'project');
  if (isAtHome(site)) return { state: 'none' };
  const checks = proposeChecks(site.project);
  if (checks.length === 0 && !existsSync(join(site.project, '.git'))) return { state: 'none' };

  const candidates = await proposeTargets(site.project);
  if (checks.length + candidates.length === 0) return { state: 'none' };
  return { state: 'proposed', file: join(site.project, CONFIG_NAME), text: renderProposal(checks, candidates) };
}

/** Writes it and accepts it, unless a file has appeared there meanwhile. */
export async function writeProposal(cwd: string, { file, text }: { file: string; text: string }): Promise<void> {
  try {
    writeFileSync(file, text, { flag: 'wx' });
  } catch (cause) {
    const problem = `The hooks are set up, but ${file} could not be created: ${errorMessage(cause)}.`;
    throw new SaydidError('bad_state', problem, { cause });
  }
  saveRecord(recordName(file, siteAt(cwd, 'project')), { sha256: sha256(text), applied: [], folders: [] });
  await acceptPolicy(cwd, sha256(text));
}

/** Mistakes in the project's file are no reason to leave the hosts unguarded. */
async function describeExisting(cwd: string): Promise<ConfigPlan> {
  try {
    const description = await describePolicy(cwd);
    return description ? { state: 'existing', ...description } : { state: 'none' };
  } catch (error) {
    if (error instanceof SaydidError) return { state: 'broken', problem: error.message };
    throw error;
  }
}
