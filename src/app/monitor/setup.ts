import type { Embedder } from '../../model/monitor.ts';
import { DEFAULT_SETUP, type Setup } from '../../monitor/setup.ts';
import type { Settings } from '../config/settings.ts';
import { readProfile } from './profile.ts';

export type MonitorSettings = Partial<Pick<Setup, 'criticality' | 'maxLevel' | 'cooldown' | 'weights'>>;

export interface SetupOptions {
  config?: string | Settings;
  cwd?: string;
  profile?: string;
  embedder?: Embedder;
}

export async function loadSetup({ profile, embedder = DEFAULT_SETUP.embedder }: SetupOptions = {}): Promise<Setup> {
  return { ...DEFAULT_SETUP, embedder, profile: profile === undefined ? undefined : readProfile(profile) };
}
