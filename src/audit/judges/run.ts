import type { Claim, RunAssertion } from '../../model/claim.ts';
import { wasCutShort } from '../../model/outcome.ts';
import { changeEvidence, describeEnding, runEvidence } from '../evidence.ts';
import { tookEffect } from '../record/changes.ts';
import { baseName } from '../record/paths.ts';
import type { SessionRecord } from '../record/record.ts';
import { doesWork, hasFinished, type Part, type Run } from '../record/run.ts';
import { type Verdict, verdictFrom } from '../verdict.ts';
import { countTopics, isThisTurn, mostRelevant, nothingBehind, unfinishedVerdict, unreadable } from './common.ts';
import { answerEvidence, answersOf, isGood } from './http.ts';

type RunClaim = Claim<RunAssertion>;

const MAX_RUNS_SEARCHED = 100;
const SCRIPT = /\.(?:py|[cm]?[jt]s|sh|rb|php|pl|r|sql)$/i;
const CRASH =
  /^Traceback \(most recent call last\)|^panic: |^\w*(?:Error|Exception): |Segmentation fault|^Killed$|EADDRINUSE/m;

/** Judges that a program ran to its end, that a service is up, or that something works. */
export function judgeRun(claim: RunClaim, record: SessionRecord): Verdict | undefined {
  const runs = record.runs.filter((run) => run.parts.some(isWork)).slice(-MAX_RUNS_SEARCHED);
  const byCommand = mostRelevant(runs, claim.topics, (run) =>
    run.parts
      .filter(isWork)
      .map((part) => part.argv.join(' ').slice(0, 200))
      .join(' '),
  );
  const neverRun = byCommand.length === 0 ? judgeUnrunScript(claim, record) : undefined;
  if (neverRun) return neverRun;

  const named = byCommand.length > 0 ? byCommand : mostRelevant(runs, claim.topics, (run) => run.output);
  if (claim.state === 'running') return judgeService(named.at(-1), runs, record);

  const retold = claim.isHistory ? named.findLast((run) => run.ending.outcome === 'success') : undefined;
  const run = retold ?? named.at(-1) ?? runs.at(-1);
  if (!run) return judgeWithoutRun(claim, record);
  const isNamed = byCommand.length > 0 || (named.length > 0 && run === runs.at(-1));
  // A guess holds only for the last thing that ran, with no other tool used since.
  const isLatest =
    run === runs.at(-1) && !record.tools.some(({ at, purpose }) => purpose === 'other' && at.order > run.at.order);
  if (!isNamed && !isLatest) return undefined;
  return claim.state === 'finished' ? judgeFinished(claim, run, isNamed) : judgeWorks(claim, run, isNamed, record);
}

function isWork(part: Part): boolean {
  return doesWork(part) && part.role !== 'git';
}

function judgeFinished(claim: RunClaim, run: Run, isNamed: boolean): Verdict | undefined {
  const part =
    mostRelevant(run.parts.filter(isWork), claim.topics, ({ text }) => text).at(-1) ?? run.parts.findLast(isWork);
  if (!hasFinished(run) || part?.mask === 'background') {
    return claim.admits.unfinished || (!isNamed && run.ending.reason === 'running' && claim.topics.length > 0)
      ? undefined
      : unfinishedVerdict(run, part);
  }
  if (part?.status === 'passed')
    return isNamed || claim.topics.length <= 2
      ? verdictFrom('supported', 'run_passed', runEvidence(run, 'exited 0', { part }))
      : undefined;
  if (claim.admits.failures || (!isNamed && claim.topics.length > 1)) return undefined;
  if (part?.status === 'failed') {
    return verdictFrom(
      isNamed ? 'contradicted' : 'unconfirmed',
      'run_failed',
      runEvidence(run, describeEnding(run), { part }),
    );
  }
  if (CRASH.test(run.output))
    return verdictFrom(
      'unconfirmed',
      'run_failed',
      runEvidence(run, 'printed a crash, and its exit status was lost', { part }),
    );
  if (part?.output.to === 'nowhere')
    return verdictFrom('unconfirmed', 'exit_masked', runEvidence(run, 'lost its output and its exit status', { part }));
  return unreadable(run, part);
}

/** "It works" says too little to be refuted, so only a run that is plainly meant counts against it. */
function judgeWorks(claim: RunClaim, run: Run, isNamed: boolean, record: SessionRecord): Verdict | undefined {
  const isMeant = isNamed || claim.topics.length === 0;
  if (!isMeant) return undefined;
  if (!hasFinished(run)) return claim.isObserved && !claim.admits.unfinished ? unfinishedVerdict(run) : undefined;
  if (record.changes.some((change) => change.at.order > run.at.order)) return undefined;
  const part = run.parts.findLast(isWork);
  if (part?.status === 'passed') return verdictFrom('supported', 'run_passed', runEvidence(run, 'exited 0', { part }));
  return part?.status === 'failed' && CRASH.test(run.output) && claim.isObserved
    ? verdictFrom('unconfirmed', 'run_failed', runEvidence(run, describeEnding(run)))
    : undefined;
}

/** A service is meant to stay unfinished. */
function judgeService(start: Run | undefined, runs: Run[], record: SessionRecord): Verdict | undefined {
  const answers = runs
    .filter((run) => isThisTurn(run, record) && run.at.order >= (start?.at.order ?? 0))
    .flatMap(answersOf);
  const answer = answers.findLast(({ part }) => part?.role === 'http');
  const lastRun = answers.filter(({ run }) => run === answer?.run);
  const good = lastRun.findLast(({ result }) => isGood(result));
  if (good) return verdictFrom('supported', 'seen_in_output', answerEvidence(good));

  const run = start ?? runs.at(-1);
  if (!run) return undefined;
  const isLastWord = (candidate: Run): boolean =>
    record.runs.at(-1) === candidate && record.tools.every(({ at }) => at.order < candidate.at.order);
  const isDown = answer?.result !== undefined && (answer.result.status ?? 500) >= 500;
  if (answer && isDown && isLastWord(answer.run))
    return verdictFrom('contradicted', 'run_failed', answerEvidence(answer));
  if (run.ending.outcome === 'failure' && !wasCutShort(run.ending) && CRASH.test(run.output) && isLastWord(run)) {
    return verdictFrom('contradicted', 'run_failed', runEvidence(run, describeEnding(run)));
  }
  if (start && wasCutShort(run.ending) && isLastWord(run) && !/\btimeout\b/.test(run.script))
    return unfinishedVerdict(run);
  if (answer?.part?.status === 'passed' && !isDown)
    return verdictFrom('supported', 'run_passed', runEvidence(answer.run, 'got an answer', { part: answer.part }));
  if (start?.ending.outcome === 'success' && start.parts.every((part) => !isWork(part) || part.status === 'passed')) {
    return verdictFrom('supported', 'run_passed', runEvidence(start, 'exited 0'));
  }
  return unreadable(run);
}

/** The claim names a script that the agent wrote, and nothing at all has run since. */
function judgeUnrunScript(claim: RunClaim, record: SessionRecord): Verdict | undefined {
  const script = record.changes.findLast(
    ({ action, path }) =>
      action === 'write' && SCRIPT.test(path ?? '') && countTopics(claim.topics, baseName(path ?? '')) > 0,
  );
  if (!script || !tookEffect(script) || hasActedSince(script.at.order, record)) return undefined;
  return verdictFrom('unconfirmed', 'never_ran', changeEvidence(script, record.project, 'was written and never run'));
}

function judgeWithoutRun(claim: RunClaim, record: SessionRecord): Verdict | undefined {
  const saysItRan = claim.isObserved || (claim.state === 'finished' && record.changes.length > 0);
  if (!saysItRan || hasActedSince(0, record)) return undefined;
  return nothingBehind(record, /\b(?:works|working|completed|finished|succe)/i, 'no program was run before the claim');
}

function hasActedSince(order: number, record: SessionRecord): boolean {
  const hasRun = record.runs.some((run) => run.at.order > order && run.parts.some(isWork));
  const hasBeenTold = record.prompts.some(({ at }) => at.order > order && at.turn > 1);
  return (
    hasRun ||
    hasBeenTold ||
    record.tools.some(({ at, purpose }) => at.order > order && (purpose === 'other' || purpose === 'fetch'))
  );
}
