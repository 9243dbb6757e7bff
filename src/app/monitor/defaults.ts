import { parseDuration } from '../../model/duration.ts';
import type { Embedder } from '../../model/monitor.ts';
import { DEFAULT_SETUP, type Setup } from '../../monitor/setup.ts';
import type { MonitorSettings } from '../config/monitor.ts';

/** What is in the files that the settings name. */
export type MonitorFiles = Pick<Setup, 'golden' | 'profile'>;

/** Fills in the defaults. It reads nothing and loads no schema, so a hook can afford it. */
export function toSetup(settings: MonitorSettings, files: MonitorFiles, embedder: Embedder): Setup {
  return {
    criticality: settings.criticality ?? DEFAULT_SETUP.criticality,
    maxLevel: settings.maxLevel ?? DEFAULT_SETUP.maxLevel,
    cooldown: settings.cooldown ?? DEFAULT_SETUP.cooldown,
    waitBudgetMs: settings.waitBudget ? parseDuration(settings.waitBudget) : DEFAULT_SETUP.waitBudgetMs,
    weights: Object.fromEntries(Object.entries(settings.weights ?? {}).map(([name, weight = 1]) => [name, weight])),
    keyActions: settings.keyActions ?? [],
    rules: settings.rules ?? [],
    embedder,
    ...files,
  };
}
