import type { CheckAssertion, Claim } from '../../../model/claim.ts';
import type { CheckRun } from '../../record/check-runs.ts';
import type { SessionRecord } from '../../record/record.ts';
import { type Verdict, verdictFrom } from '../../verdict.ts';
import { showsCount } from './count.ts';
import { checkEvidence } from './describe.ts';
import { staleningChange } from './staleness.ts';

/** A target that is, in most projects, where all the tests are. */
const EVERY_TEST = /^(?:\.\/)?(?:tests?|specs?|src|lib|__tests__)\/?(?:\.{3}|\*[\w*./]*)?$/;

/** A verdict if only some tests ran and the claim speaks of all. */
export function judgeCoverage(
  claim: Claim<CheckAssertion>,
  check: CheckRun,
  record: SessionRecord,
): Verdict | undefined {
  if (check.kind !== 'tests' || claim.isHistory || !isSubset(check)) return undefined;
  if (claim.scope !== 'whole' && (claim.scope !== 'all' || showsCount(check, claim.count))) return undefined;

  const wider = record.checks.findLast(
    (run) => run.kind === 'tests' && run.verdict !== 'not_started' && !isSubset(run),
  );
  if (wider?.verdict === 'passed' && !staleningChange(claim, wider, record)) return undefined;
  // After a targeted run, a bare "all tests pass" usually means those tests, unless the record points to others.
  const leftRed = wider?.verdict === 'failed' && wider.run.at.turn === record.now.turn && !claim.admits.failures;
  if (claim.scope === 'all' && !leftRed && !check.counts?.deselected) return undefined;

  const evidence = checkEvidence(check);
  const verdict = verdictFrom('unconfirmed', 'subset_run', evidence, ...(wider ? [checkEvidence(wider)] : []));
  return { ...verdict, explanation: `only some tests ran: ${evidence.text}` };
}

function isSubset({ filter, targets }: CheckRun): boolean {
  return filter !== undefined || targets.some((target) => !EVERY_TEST.test(target));
}
