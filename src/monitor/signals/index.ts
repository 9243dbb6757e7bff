import type { Signal } from '../signal.ts';
import { brokenRule } from './broken-rule.ts';
import { confidenceFall } from './confidence-fall.ts';
import { contradiction } from './contradiction.ts';
import { cycle } from './cycle.ts';
import { errorStreak } from './error-streak.ts';
import { feasibilityFall } from './feasibility-fall.ts';
import { goalDrift } from './goal-drift.ts';
import { goldenDistance } from './golden-distance.ts';
import { keyActionOverdue } from './key-action-overdue.ts';
import { longWait } from './long-wait.ts';
import { lowEntropy } from './low-entropy.ts';
import { nearRepeat } from './near-repeat.ts';
import { oddLength } from './odd-length.ts';
import { recurringFailure } from './recurring-failure.ts';
import { rejectedApproach } from './rejected-approach.ts';
import { repeatedCall } from './repeated-call.ts';
import { repeatedPhrases } from './repeated-phrases.ts';
import { repeatedThought } from './repeated-thought.ts';
import { undoneEdit } from './undone-edit.ts';

/** A new signal is one file and one line here. */
export const SIGNALS: readonly Signal<unknown>[] = [
  // What the steps' shape shows.
  repeatedCall,
  nearRepeat,
  repeatedThought,
  cycle,
  undoneEdit,
  errorStreak,
  recurringFailure,
  longWait,
  lowEntropy,
  repeatedPhrases,
  oddLength,
  // What their words mean.
  rejectedApproach,
  contradiction,
  confidenceFall,
  feasibilityFall,
  brokenRule,
  keyActionOverdue,
  goalDrift,
  goldenDistance,
];
