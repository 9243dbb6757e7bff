import type { Assertion } from '../model/claim.ts';
import type { Clause } from './prose/clauses.ts';

/** Finds one kind of assertion. Whether the clause is a plan or a negation is not its concern. */
export type Finder = (clause: Clause) => Assertion[];
