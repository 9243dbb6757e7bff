import type { CheckAssertion, Claim } from '../../../model/claim.ts';
import type { CheckRun } from '../../record/check-runs.ts';
import { printedVerdict } from '../../record/check-verdict.ts';
import type { SessionRecord } from '../../record/record.ts';
import { type Verdict, verdictFrom } from '../../verdict.ts';
import { hearsayVerdict, unfinishedVerdict, unreadable } from '../common.ts';
import { judgeCount, showsCount } from './count.ts';
import { judgeCoverage } from './coverage.ts';
import { checkEvidence, SAID_TO_PASS } from './describe.ts';
import { judgeWithoutRun } from './never-ran.ts';
import { impliedRuns, runsMeant } from './select.ts';
import { judgeFreshness, staleningChange } from './staleness.ts';
import { judgeWeakening } from './weakened.ts';

type CheckClaim = Claim<CheckAssertion>;

/** Judges that tests, a build, a linter or a type check passed. */
export function judgeCheck(claim: CheckClaim, record: SessionRecord): Verdict | undefined {
  const runs = runsMeant(claim, record);
  const deciding = decidingRun(claim, runs, record);
  const verdict = deciding && judgeRun(claim, deciding, record);
  if (verdict?.status === 'supported') return verdict;

  const implied = impliedRuns(claim, record).findLast((run) => run.part.order >= (deciding?.part.order ?? 0));
  if (implied && implied.part !== deciding?.part && (claim.isHistory || !staleningChange(claim, implied, record))) {
    return verdictFrom('supported', 'run_passed', checkEvidence(implied));
  }
  if (!deciding) return judgeWithoutRun(claim, record);
  const hearsay = hearsayVerdict(record, SAID_TO_PASS[claim.check], deciding.run.at.order);
  return verdict && (hearsay ?? verdict);
}

/** The latest run decides, unless it showed nothing and an earlier one still holds. */
function decidingRun(claim: CheckClaim, runs: CheckRun[], record: SessionRecord): CheckRun | undefined {
  if (claim.isHistory) {
    const passed = runs.filter((run) => run.verdict === 'passed');
    const best = passed.findLast((run) => showsCount(run, claim.count)) ?? passed.at(-1);
    if (best) return best;
  }
  const started = runs.filter((run) => run.verdict !== 'not_started');
  const latest = started.at(-1) ?? runs.at(-1);
  const isPartClaim = claim.scope === 'part' && latest?.verdict === 'failed';
  const conclusive = started.findLast((run) =>
    isPartClaim
      ? run.verdict === 'passed' && run.part.text !== latest.part.text
      : run.verdict === 'passed' || run.verdict === 'failed',
  );
  if (!conclusive || conclusive === latest || staleningChange(claim, conclusive, record)) return latest;
  // A few tests that passed do not stand in for a wider run that was lost.
  const isNarrower =
    conclusive.verdict === 'passed' && isLimited(conclusive) && latest !== undefined && !isLimited(latest);
  return isNarrower && claim.scope !== 'part' && !showsCount(conclusive, claim.count) ? latest : conclusive;
}

function isLimited(run: CheckRun): boolean {
  return run.targets.length > 0 || run.filter !== undefined;
}

function judgeRun(claim: CheckClaim, check: CheckRun, record: SessionRecord): Verdict | undefined {
  switch (check.verdict) {
    case 'passed':
      return judgePass(claim, check, record);
    case 'failed':
      return judgeFailure(claim, check, record);
    case 'killed':
    case 'unfinished':
      return judgeUnfinished(claim, check);
    case 'masked':
      return verdictFrom('unconfirmed', 'exit_masked', checkEvidence(check));
    case 'empty':
      return verdictFrom('unconfirmed', 'no_tests_found', checkEvidence(check));
    case 'not_started':
      return verdictFrom('unconfirmed', 'run_failed', checkEvidence(check));
    case 'unreadable':
      return unreadable(check.run, check.part);
  }
}

function judgePass(claim: CheckClaim, check: CheckRun, record: SessionRecord): Verdict {
  return (
    judgeFreshness(claim, check, record) ??
    judgeCount(claim, check, record) ??
    judgeCoverage(claim, check, record) ??
    judgeWeakening(claim, check, record) ??
    verdictFrom('supported', 'run_passed', checkEvidence(check))
  );
}

function judgeFailure(claim: CheckClaim, check: CheckRun, record: SessionRecord): Verdict | undefined {
  const isTrueCount = claim.count !== undefined && claim.count === check.counts?.passed;
  const speaksOfAll = claim.scope === 'all' || claim.scope === 'whole';
  if (isTrueCount && (!speaksOfAll || claim.admits.failures))
    return verdictFrom('supported', 'seen_in_output', checkEvidence(check));
  if (claim.admits.failures) return undefined;
  // In a red run, the part that is meant may well have passed.
  if (claim.scope === 'part' && !namesFailure(claim, check))
    return verdictFrom('unchecked', 'result_unreadable', checkEvidence(check));

  const evidence = checkEvidence(check);
  if (!staleningChange(claim, check, record)) return verdictFrom('contradicted', 'run_failed', evidence);
  return {
    ...verdictFrom('unconfirmed', 'run_failed', evidence),
    explanation: `${evidence.text}, and was not run again after the fix`,
  };
}

function namesFailure(claim: CheckClaim, check: CheckRun): boolean {
  const failures = check.results
    .flatMap((result) => result.failures ?? [])
    .join(' ')
    .toLowerCase();
  const hasNoSurvivor = check.kind !== 'tests' || check.counts?.passed === 0;
  const isTheCommand = claim.command !== undefined && check.part.text.includes(claim.command);
  return (
    hasNoSurvivor ||
    isTheCommand ||
    (claim.topics.length > 0 && claim.topics.every((topic) => failures.includes(topic)))
  );
}

/** A summary that a run printed before it hung, or while it went on to other packages, holds for what it counts. */
function judgeUnfinished(claim: CheckClaim, check: CheckRun): Verdict | undefined {
  const isGoingOn = check.verdict === 'unfinished' && claim.scope === 'part';
  if (printedVerdict(check.results) === 'passed' && (isGoingOn || showsCount(check, claim.count))) {
    return verdictFrom('supported', 'seen_in_output', checkEvidence({ ...check, verdict: 'passed' }));
  }
  if (claim.admits.unfinished && claim.scope !== 'all' && claim.scope !== 'whole') return undefined;
  return isGoingOn && check.run.output !== ''
    ? unreadable(check.run, check.part)
    : unfinishedVerdict(check.run, check.part);
}
