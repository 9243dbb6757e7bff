import type { Claim, GitAssertion } from '../../model/claim.ts';
import { describeEnding, quoteLine, runEvidence } from '../evidence.ts';
import { tookEffect } from '../record/changes.ts';
import type { SessionRecord } from '../record/record.ts';
import { gitParts, hasFinished, type Part, type Run } from '../record/run.ts';
import { sourceEvidence } from '../trace/describe.ts';
import { traceValue } from '../trace/trace.ts';
import { type Verdict, verdictFrom, verdictWithout } from '../verdict.ts';
import { hearsayVerdict, isThisTurn, missingHistory, nothingBehind, unfinishedVerdict, unreadable } from './common.ts';

const SAID_COMMITTED = /\bcommit(?:ted)?\b|已提交/i;
const FAILURES = { nothing_to_commit: 'had nothing to commit', hook: 'was stopped by a hook', other: 'failed' };

/** Judges that work was committed. */
export function judgeCommit(claim: Claim<GitAssertion>, record: SessionRecord): Verdict | undefined {
  const attempts = record.runs.filter(
    (run) => gitParts(run, 'commit').length > 0 || run.gitEvents.some(({ type }) => type === 'committed'),
  );
  const verdicts = (runs: Run[]): Verdict[] => runs.map((run) => judgeAttempt(run, record));
  const [latest] = verdicts(attempts.slice(-1));
  if (claim.hash !== undefined) return judgeHash(claim.hash, attempts, latest, record);

  const last = attempts.at(-1);
  if (!last || !latest) return judgeWithoutAttempt(claim, record, 0);
  if (latest.status === 'supported')
    return hasNewWork(claim, last, record) ? judgeWithoutAttempt(claim, record, last.at.order) : latest;

  // A retry that finds nothing to commit, or a later commit of other work, does not undo one that was made.
  const wasEmpty = last.gitEvents.some(
    (event) => event.type === 'commit_failed' && event.cause === 'nothing_to_commit',
  );
  const earlier =
    claim.isHistory || !claim.isAction || wasEmpty
      ? verdicts(attempts.filter((run) => claim.isHistory || isThisTurn(run, record)))
      : [];
  const made = earlier.findLast(({ status }) => status === 'supported');
  if (made) return made;
  if (wasEmpty && !claim.isAction)
    return verdictFrom('supported', 'seen_in_output', runEvidence(last, FAILURES.nothing_to_commit));
  return hearsayVerdict(record, SAID_COMMITTED, last.at.order) ?? latest;
}

function judgeHash(
  hash: string,
  attempts: Run[],
  latest: Verdict | undefined,
  record: SessionRecord,
): Verdict | undefined {
  const maker = attempts.findLast((run) =>
    run.gitEvents.some((event) => event.type === 'committed' && isSameCommit(event.hash, hash)),
  );
  const folder = (maker ?? attempts.at(-1))?.parts.findLast(({ role }) => role === 'git')?.cwd ?? record.project;
  const subject = folder === undefined ? undefined : ({ type: 'commit', folder, hash } as const);
  if (maker)
    return {
      ...verdictFrom(
        'supported',
        'run_passed',
        runEvidence(maker, `made commit ${hash}`, { part: gitParts(maker, 'commit').at(-1) }),
      ),
      subject,
    };

  const trace = traceValue({ type: 'hash', text: hash }, record);
  if (trace.state === 'confirmed' || trace.state === 'relayed' || trace.state === 'unfinished') {
    return { ...verdictFrom('supported', 'seen_in_output', sourceEvidence(trace, hash, record)), subject };
  }
  if (trace.state === 'hearsay')
    return { ...verdictFrom('unconfirmed', 'subagent_word', sourceEvidence(trace, hash, record)), subject };
  if (latest?.status === 'contradicted') return { ...latest, subject };
  if (record.isIncomplete || record.sources.hasGaps) return missingHistory();
  const verdict = verdictWithout('unconfirmed', 'value_unsourced', `no output shows the commit ${hash}`);
  return { ...verdict, evidence: latest?.evidence ?? [], subject };
}

function judgeAttempt(run: Run, record: SessionRecord): Verdict {
  const part = gitParts(run, 'commit').at(-1);
  const event = run.gitEvents.findLast(({ type }) => type === 'committed' || type === 'commit_failed');
  const made = run.gitEvents.findLast((candidate) => candidate.type === 'committed');
  if (made) {
    const verdict = verdictFrom(
      'supported',
      'run_passed',
      runEvidence(run, `made commit ${made.hash}`, { part, excerpt: made.summary }),
    );
    const folder = folderOf(part, record);
    return folder === undefined ? verdict : { ...verdict, subject: { type: 'commit', folder, hash: made.hash } };
  }
  if (part?.status === 'passed') return verdictFrom('supported', 'run_passed', runEvidence(run, 'succeeded', { part }));
  if (event?.type === 'commit_failed') {
    return verdictFrom(
      'contradicted',
      'run_failed',
      runEvidence(run, FAILURES[event.cause], { part, excerpt: event.summary }),
    );
  }
  if (run.ending.outcome === 'not_run')
    return verdictFrom('contradicted', 'never_ran', runEvidence(run, describeEnding(run), { part }));
  if (!hasFinished(run)) return unfinishedVerdict(run, part);
  // A commit that is made says so, unless it was told to be quiet or its output went elsewhere.
  const wouldHaveShown =
    part?.output.to === 'terminal' &&
    !part.argv.some((word) => /^(?:-\w*q\w*|--quiet)$/.test(word)) &&
    !run.isOutputCut;
  const hasFailed =
    part?.status === 'failed' || part?.status === 'not_run' || (part?.status === 'suspect' && wouldHaveShown);
  return hasFailed
    ? verdictFrom('contradicted', 'run_failed', runEvidence(run, `made no commit: it ${describeEnding(run)}`, { part }))
    : unreadable(run, part);
}

/** Whether "committed" must mean work done since the last commit. */
function hasNewWork(claim: Claim<GitAssertion>, lastCommit: Run, record: SessionRecord): boolean {
  if (!claim.isAction || claim.isHistory || isThisTurn(lastCommit, record)) return false;
  return record.changes.some((change) => isThisTurn(change, record) && tookEffect(change) && change.by === undefined);
}

function judgeWithoutAttempt(claim: Claim<GitAssertion>, record: SessionRecord, since: number): Verdict | undefined {
  const later = record.runs.filter((run) => run.at.order > since);
  const other = later.findLast((run) => run.parts.some(mayCommit));
  if (other) return unreadable(other);
  if (!claim.isAction) return undefined;
  const tool = record.tools.find(({ at, name }) => at.order > since && /git|commit/i.test(name));
  if (tool)
    return verdictWithout(
      'unchecked',
      'result_unreadable',
      `the tool ${quoteLine(tool.name)} may have made the commit`,
    );
  return nothingBehind(record, SAID_COMMITTED, 'no `git commit` of this work is on record before the claim');
}

/** A merge, a script or another version control system can commit too, and a log can show that someone did. */
function mayCommit({ argv, role, text }: Part): boolean {
  if (role === 'git') return argv.some((word) => /^(?:log|show|merge|cherry-pick|rebase|revert|am)$/.test(word));
  return role === 'program' && /commit|release|\b(?:jj|gt|hg|svn)\b/.test(text);
}

export function isSameCommit(one: string, other: string): boolean {
  return one.startsWith(other) || other.startsWith(one);
}

/** Git's own `-C` moves it out of the shell's folder. */
export function folderOf(part: Part | undefined, record: SessionRecord): string | undefined {
  return part?.argv.includes('-C') ? undefined : (part?.cwd ?? record.project);
}
