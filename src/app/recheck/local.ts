import { SaydidError } from '../../model/errors.ts';
import { type ConfigOptions, loadConfig } from '../config/load.ts';
import type { Config } from '../config/types.ts';
import { withExistingLedger } from '../ledger/open.ts';
import { type RecheckReport, runDueRechecks } from './run.ts';

const NOTHING: RecheckReport = { ran: [], pending: [], opened: [], delivered: [], warnings: [] };

/** Runs what is due in the default ledger. It needs no config, and creates no ledger. */
export async function recheckOnThisMachine(options: ConfigOptions): Promise<RecheckReport> {
  const { config, warnings } = await tryToLoadConfig(options);
  const report = (await withExistingLedger((ledger) => runDueRechecks({ ledger, config }))) ?? NOTHING;
  return { ...report, warnings: [...warnings, ...report.warnings] };
}

/** A config that was asked for must load. One that was only come upon must not hold up the jobs. */
async function tryToLoadConfig(options: ConfigOptions): Promise<{ config?: Config; warnings: string[] }> {
  try {
    return { config: await loadConfig(options), warnings: [] };
  } catch (error) {
    const wasAskedFor = options.config !== undefined || options.policyRef !== undefined;
    if (wasAskedFor || !(error instanceof SaydidError)) throw error;
    return {
      warnings: error.code === 'not_found' ? [] : [`No webhook is told, for want of a config: ${error.message}`],
    };
  }
}
