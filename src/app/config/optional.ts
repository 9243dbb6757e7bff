import { SaydidError } from '../../model/errors.ts';
import { type ConfigOptions, loadConfig } from './load.ts';
import type { Config } from './types.ts';

/** For what works without a config. A file that was asked for by name must still be there. */
export async function loadConfigIfAny(options: ConfigOptions): Promise<Config | undefined> {
  try {
    return await loadConfig(options);
  } catch (error) {
    if (options.config === undefined && error instanceof SaydidError && error.code === 'not_found') return undefined;
    throw error;
  }
}
