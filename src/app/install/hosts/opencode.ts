import type { HostSetup } from '../types.ts';

export const opencodeSetup: HostSetup = {
  host: 'opencode',
  name: 'OpenCode',
  isPresent: () => false,
  additions: () => [],
  remainingSteps: () => [],
  blindSpots: () => [],
  plugin: () => ({}),
};
