import type { Placement, Plan } from './plan.ts';
import type { Script } from './script.ts';
import type { Node } from './tree.ts';
import type { EarlyReader, Stage } from './types.ts';

/** What becomes of a part's exit status. */
export interface Fate {
  /** Whether something acts on it: the script, an enclosing probe, or whoever gets the shell's own code. */
  isSeen: boolean;
  fallback: Stage['fallback'];
  isGuard: boolean;
  printsBothAnswers: boolean;
}

export const SEEN: Fate = { isSeen: true, fallback: undefined, isGuard: false, printsBothAnswers: false };
export const HIDDEN: Fate = { ...SEEN, isSeen: false };

/** What surrounds a part of a script. */
export interface Setting {
  script: Script;
  placement: Placement;
  plan: Plan;
  /** Which commands are worth a probe. */
  selects: (argv: string[]) => boolean;
  /** Function bodies that have their probes. */
  visited: Set<Node>;
  /** Whether to enter what Bash may quote in a "Killed" message. Such a plan is only counted, never run. */
  entersQuoted: boolean;
  fate: Fate;
  isRetried: boolean;
  isSilenced: boolean;
  earlyReaders: EarlyReader[];
}
