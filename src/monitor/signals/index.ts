import type { Signal } from '../signal.ts';
import { repeatedCall } from './repeated-call.ts';

/** A new signal is one file and one line here. */
export const SIGNALS: readonly Signal<unknown>[] = [
  // What the steps' shape shows.
  repeatedCall,
  // What their words mean.
];
