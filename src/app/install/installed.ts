import { attempt } from '../../model/attempt.ts';
import { isOurFile, openSettings } from './edit.ts';
import { readText } from './files.ts';
import { ourHooks } from './hook-entries.ts';
import type { HostSetup, Site } from './types.ts';

/** Whether the host has saydid's hooks or plugin in this scope, from any version. A broken file has none. */
export function isInstalled(setup: HostSetup, site: Site): boolean {
  return setup.additions(site).some((addition) =>
    attempt(() => {
      if (addition.kind === 'file') return isOurFile(readText(addition.file) ?? '');
      return addition.kind === 'hooks' && ourHooks(openSettings(addition, readText(addition.file))).length > 0;
    }),
  );
}

export function doubledWarning({ name, host }: HostSetup): string {
  return `${name} has saydid both for this project and for you, so hooks may fire twice. Run: saydid uninstall --host ${host} --scope project`;
}
