import type { Assertion } from '../model/claim.ts';
import type { Clause } from './prose/clauses.ts';

/** Finds one kind of assertion. Whether the clause is a plan or a negation is not its concern. */
export interface Finder {
  /** Matches the text of every clause in which `find` can succeed. Most prose fails it, and is spared the rest. */
  cue: RegExp;
  find: (clause: Clause) => Assertion[];
}
