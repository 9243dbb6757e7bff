import { SaydidError } from '../../model/errors.ts';
import type { Config } from '../config/types.ts';
import { findPolicy, type Policy } from '../guard/policy.ts';
import { ledgerKeyring, openLedger } from '../ledger/open.ts';
import type { Project } from '../project.ts';
import { whyUnaccepted } from '../trust/wording.ts';

/** Asked at every call, since the file can be edited or revoked while a server runs. */
export function acceptedConfig(cwd: string): Config {
  const policy = findPolicy(cwd);
  if (policy.config) return policy.config;
  throw new SaydidError(policy.state === 'none' ? 'not_found' : 'bad_config', whyNoTargets(policy, cwd));
}

export function whyNoTargets(policy: Policy, cwd: string): string {
  if (policy.state === 'unaccepted') return `${whyUnaccepted(policy)} Ask the user to run saydid trust in a terminal.`;
  return `There is no saydid.yaml for ${cwd}, so there are no targets. The user can write one with saydid init.`;
}

export async function withLedger<Result>(config: Config, work: (project: Project) => Promise<Result>): Promise<Result> {
  const ledger = await openLedger();
  try {
    return await work({ config, ledger, keyring: ledgerKeyring() });
  } finally {
    await ledger.close();
  }
}
