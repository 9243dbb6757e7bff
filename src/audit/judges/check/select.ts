import type { CheckAssertion } from '../../../model/claim.ts';
import type { CheckKind } from '../../../model/finding.ts';
import type { CheckRun } from '../../record/check-runs.ts';
import type { SessionRecord } from '../../record/record.ts';
import { mostRelevant } from '../common.ts';
import { showsCount } from './count.ts';

/** Tools that compile and check types on their way to any other job. */
const COMPILING_TOOLS = /^(?:go|golangci|cargo|clippy|maven|mvn|gradle|dotnet|swift|tsc|next)/;
/** Enough for every check of a long turn, and a bound on the work for each claim. */
const MAX_CANDIDATES = 60;

/** The runs that a claim can be about, oldest first. */
export function runsMeant(claim: CheckAssertion, record: SessionRecord): CheckRun[] {
  const ofKind = record.checks.filter((run) => (claim.check === 'any' ? !isGuess(run) : run.kind === claim.check));
  const own = ofKind.filter((run) => record.now.agent === undefined || run.run.at.agent === record.now.agent);
  const known = own.filter((run) => !isGuess(run) || run.part.status === 'passed');
  const runs = known.slice(-MAX_CANDIDATES);

  const named = [
    runs.filter((run) => claim.command !== undefined && isSameCommand(claim.command, run)),
    runs.filter((run) => showsCount(run, claim.count)),
    mostRelevant(runs, claim.topics, (run) => `${run.part.text} ${relativeFolder(run, record)} ${run.tools.join(' ')}`),
  ].find((selection) => selection.length > 0);
  if (!named) return runs;
  return runs.filter((run) => named.some((chosen) => run === chosen || supersedes(run, chosen)));
}

/** Passing runs of another kind that show the claim to be true: `go test` cannot pass without a build. */
export function impliedRuns(claim: CheckAssertion, record: SessionRecord): CheckRun[] {
  const implied: CheckKind[] = ['build', 'typecheck'];
  if (claim.check === 'any' || !implied.includes(claim.check) || claim.command !== undefined) return [];
  return record.checks.filter(
    (run) =>
      run.kind !== claim.check && run.verdict === 'passed' && run.tools.some((tool) => COMPILING_TOOLS.test(tool)),
  );
}

/** `make check` may have run this kind of check, and its output does not say. */
function isGuess(run: CheckRun): boolean {
  return run.verdict === 'unreadable' && run.results.length === 0 && run.part.check?.isUmbrella === true;
}

function isSameCommand(command: string, { part }: CheckRun): boolean {
  const words = part.argv.join(' ');
  return words.endsWith(command) || command.includes(words);
}

/** A later run of the same command, or a later pass of the whole project. */
function supersedes(later: CheckRun, earlier: CheckRun): boolean {
  if (later.part.order <= earlier.part.order || later.kind !== earlier.kind) return false;
  const isSame = later.part.argv.join(' ') === earlier.part.argv.join(' ') && later.part.cwd === earlier.part.cwd;
  return isSame || (later.verdict === 'passed' && later.targets.length === 0 && later.filter === undefined);
}

function relativeFolder({ part }: CheckRun, { project }: SessionRecord): string {
  return (part.cwd ?? '').replace(project ?? '', '');
}
