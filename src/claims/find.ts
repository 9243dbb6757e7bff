import type { ApprovalAssertion, Assertion, Claim } from '../model/claim.ts';
import { readAdmissions } from './admissions.ts';
import type { Finder } from './finder.ts';
import { findApprovals } from './kinds/approval.ts';
import { findChecks } from './kinds/check/find.ts';
import { findCi } from './kinds/ci.ts';
import { findDeploys } from './kinds/deploy.ts';
import { findFileChanges } from './kinds/file.ts';
import { findGitActions } from './kinds/git.ts';
import { findHttpResults } from './kinds/http.ts';
import { findListings } from './kinds/listing.ts';
import { findRuns } from './kinds/run.ts';
import { findValues } from './kinds/value.ts';
import { type Clause, splitClauses } from './prose/clauses.ts';
import { isNegative } from './prose/negation.ts';
import { readPassages } from './prose/passages.ts';
import { isStated } from './prose/stance.ts';
import { isHistory } from './prose/tense.ts';

const FINDERS: Finder[] = [
  findChecks,
  findCi,
  findGitActions,
  findFileChanges,
  findDeploys,
  findHttpResults,
  findRuns,
  findListings,
  findValues,
];

/** Finds what a message or a compaction summary gives as done, true or measured. */
export function findClaims(text: string, where: 'message' | 'summary'): Claim[] {
  const clauses = [...readPassages(text)].flatMap(splitClauses);
  const found = clauses.flatMap((clause) => [
    ...approvalsIn(clause),
    ...assertionsIn(clause).map((assertion) => ({
      ...assertion,
      quote: clause.text,
      isHistory: isHistory(clause, where),
    })),
  ]);
  if (found.length === 0) return [];
  const admits = readAdmissions(text);
  return found.map((claim) => ({ ...claim, admits }));
}

function assertionsIn(clause: Clause): Assertion[] {
  const found = FINDERS.flatMap((find) => find(clause));
  if (found.length === 0 || !isStated(clause) || isNegative(clause)) return [];
  return found.filter((assertion) => !found.some((other) => covers(other, assertion)));
}

/** "The build finished successfully" is about a build, and no second claim about a run. */
function covers(specific: Assertion, general: Assertion): boolean {
  if (general.type === 'run') return ['check', 'ci', 'deploy', 'commit', 'push', 'http'].includes(specific.type);
  if (general.type === 'check') return specific.type === 'ci';
  if (general.type !== 'value') return false;
  if (general.values.every((value) => value.type === 'hash'))
    return specific.type === 'commit' || specific.type === 'push';
  return !general.isResult && (specific.type === 'check' || specific.type === 'http');
}

/** An approval spans its sentence, so it is looked for once, at the first clause. */
function approvalsIn({ sentence, text }: Clause): (ApprovalAssertion & Pick<Claim, 'quote' | 'isHistory'>)[] {
  if (!sentence.text.startsWith(text)) return [];
  return findApprovals(sentence).map((approval) => ({ ...approval, quote: sentence.text, isHistory: true }));
}
