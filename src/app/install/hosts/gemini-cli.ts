import type { HostSetup } from '../types.ts';

export const geminiCliSetup: HostSetup = {
  host: 'gemini-cli',
  name: 'Gemini CLI',
  isPresent: () => false,
  additions: () => [],
  remainingSteps: () => [],
  blindSpots: () => [],
  plugin: () => ({}),
};
