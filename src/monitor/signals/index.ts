import type { Signal } from '../signal.ts';
import { cycle } from './cycle.ts';
import { errorStreak } from './error-streak.ts';
import { longWait } from './long-wait.ts';
import { lowEntropy } from './low-entropy.ts';
import { nearRepeat } from './near-repeat.ts';
import { oddLength } from './odd-length.ts';
import { recurringFailure } from './recurring-failure.ts';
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
];
