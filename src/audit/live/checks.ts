import type { CheckAssertion, Claim } from '../../model/claim.ts';
import { checkEvidence } from '../judges/check/describe.ts';
import { staleningChange } from '../judges/check/staleness.ts';
import { judgeWeakening } from '../judges/check/weakened.ts';
import type { CheckRun } from '../record/check-runs.ts';
import type { SessionRecord } from '../record/record.ts';
import { hasFinished } from '../record/run.ts';
import { type Fact, hasToolEditedSince } from './standing.ts';

const MAX_CHECKS_JUDGED = 50;

/** The checks that passed, and that would still bear out "it passes". */
export function passedChecks(record: SessionRecord): Fact[] {
  const checks = recentChecks(record);
  return checks
    .filter((check) => doubtAbout(check, record) === undefined && !hasFailedSince(check, checks))
    .map((check) => ({ at: check.run.at, topic: topicOf(check), text: checkEvidence(check).text }));
}

/** The last run of each command, oldest first. */
export function latestChecks(record: SessionRecord): CheckRun[] {
  const checks = recentChecks(record);
  return checks.filter((check) => checks.findLast((other) => topicOf(other) === topicOf(check)) === check);
}

/** Why the check is no result, in words that follow its command and give none of its output. */
export function doubtAbout(check: CheckRun, record: SessionRecord): string | undefined {
  if (check.verdict === 'failed') return 'failed';
  if (check.verdict !== 'passed' || !hasFinished(check.run)) return 'gave no result that can be relied on';
  const claim = claimThatItPasses(check);
  if (staleningChange(claim, check, record)) return 'last ran before the code changed';
  if (hasToolEditedSince(check.run, record)) return 'last ran before a tool that may have changed the code';
  return judgeWeakening(claim, check, record) && 'turned green only after tests were skipped, removed or loosened';
}

/** `make check` counts as each kind that it may have run, and is told once. */
function recentChecks({ checks }: SessionRecord): CheckRun[] {
  const recent = checks.slice(-MAX_CHECKS_JUDGED);
  return recent.filter(
    (check) => !check.isGuess || recent.every((other) => other.part !== check.part || other.isGuess),
  );
}

/** A later failure of the same kind counts against a pass, until that command has passed too. */
function hasFailedSince(check: CheckRun, checks: CheckRun[]): boolean {
  const later = checks.filter(({ part, kind }) => kind === check.kind && part.order > check.part.order);
  const latestOfEach = new Map(later.map((other) => [topicOf(other), other]));
  return [...latestOfEach.values()].some(({ verdict }) => verdict === 'failed');
}

function topicOf({ part, kind, isGuess }: CheckRun): string {
  return `${isGuess ? 'any' : kind} ${part.cwd} ${part.argv.join(' ')}`;
}

function claimThatItPasses({ kind }: CheckRun): Claim<CheckAssertion> {
  const admits = { failures: false, skips: false, unfinished: false, moreToCome: false };
  const assertion: CheckAssertion = { type: 'check', check: kind, scope: 'plain', topics: [], isSecondHand: false };
  return { ...assertion, quote: '', isHistory: false, admits };
}
