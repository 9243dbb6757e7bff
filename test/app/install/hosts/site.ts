import { join } from 'node:path';
import type { HostSetup, Site } from '../../../../src/app/install/types.ts';
import { scratchFolder } from '../../../support/scratch.ts';

export function siteWith(changes: Partial<Site> = {}): Site {
  const home = scratchFolder();
  return {
    scope: 'user',
    home,
    project: join(home, 'project'),
    env: {},
    hookCommand: ['/my node', '/saydid/dist/hook/main.cjs'],
    mcpCommand: ['/my node', '/saydid/bin/saydid.js', 'mcp'],
    shellFile: '/state/observe.sh',
    zshFolder: '/state/zsh',
    runsFolder: '/tmp/runs',
    ...changes,
  };
}

export function filesOf(setup: HostSetup, site: Site): string[] {
  return [...new Set(setup.additions(site).map(({ file }) => file.replace(site.home, '~')))];
}
