import type { Embedder } from '../../model/monitor.ts';
import { DEFAULT_SETUP, type Setup } from '../../monitor/setup.ts';
import type { EndpointSettings } from '../config/monitor.ts';
import type { Config } from '../config/types.ts';
import { toSetup } from '../monitor/defaults.ts';
import { readAcceptedFiles } from './store.ts';

/** The monitor's setup under an accepted config, or the default one without. */
export function acceptedSetup(config: Config | undefined): Setup {
  if (config === undefined) return DEFAULT_SETUP;
  const { monitor } = config;
  const files = monitor.golden || monitor.profile ? readAcceptedFiles(config) : { golden: [] };
  return toSetup(monitor, files, monitor.embedder ? lazyEndpoint(monitor.embedder) : DEFAULT_SETUP.embedder);
}

/** Its client is loaded only if it is asked. */
function lazyEndpoint(endpoint: EndpointSettings): Embedder {
  let loaded: Promise<Embedder> | undefined;
  return async (texts) => {
    // A hook's stderr goes to the host, and the monitor goes on without the signals that need vectors.
    loaded ??= import('../monitor/endpoint.ts').then(({ guardedEndpoint }) => guardedEndpoint(endpoint, () => {}));
    return (await loaded)(texts);
  };
}
