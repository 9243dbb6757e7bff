import type { Embedder, Level } from '../model/monitor.ts';
import { lexicalEmbedder } from './embedding/lexical.ts';
import type { GoldenRun } from './golden.ts';
import type { Profile } from './profile.ts';
import type { KeyAction, Rule } from './rules/types.ts';

/** The monitor's settings, with their defaults filled in. Many runs can share one. */
export interface Setup {
  /** The more critical the task, the lower the risk that raises an alarm. */
  criticality: 'low' | 'normal' | 'high';
  maxLevel: Level;
  /** Steps after an intervention in which no other is made. */
  cooldown: number;
  /** How long an agent may wait on one job. */
  waitBudgetMs: number;
  /** By signal. It multiplies the signal's risk, and 0 turns the signal off. */
  weights: Record<string, number>;
  keyActions: KeyAction[];
  rules: Rule[];
  golden: GoldenRun[];
  embedder: Embedder;
  profile?: Profile;
}

export const DEFAULT_SETUP: Setup = {
  criticality: 'normal',
  maxLevel: 4,
  cooldown: 3,
  waitBudgetMs: 30 * 60_000,
  weights: {},
  keyActions: [],
  rules: [],
  golden: [],
  embedder: lexicalEmbedder,
};
