import type { Claim, GitAssertion } from '../../model/claim.ts';
import type { GitEvent } from '../../results/types.ts';
import { describeEnding, quoteLine, runEvidence } from '../evidence.ts';
import type { SessionRecord } from '../record/record.ts';
import { gitParts, hasFinished, type Part, type Run } from '../record/run.ts';
import { type Verdict, verdictFrom, verdictWithout } from '../verdict.ts';
import { folderOf } from './commit.ts';
import { hearsayVerdict, isThisTurn, nothingBehind, unfinishedVerdict, unreadable } from './common.ts';

type PushEvent = Extract<GitEvent, { type: 'pushed' | 'push_failed' }>;

const SAID_PUSHED = /\bpushed\b|已推送/i;

/** Judges that commits reached a remote. */
export function judgePush(claim: Claim<GitAssertion>, record: SessionRecord): Verdict | undefined {
  const attempts = record.runs.filter((run) => gitParts(run, 'push').length > 0 || run.gitEvents.some(isPushEvent));
  const ofBranch = attempts.filter((run) => run.gitEvents.some((event) => isPushEvent(event) && isNamed(event, claim)));
  const last = (claim.isHistory && ofBranch.length > 0 ? ofBranch : attempts).at(-1);
  const verdict = last && judgeAttempt(claim, last, record);
  if (verdict?.status === 'supported' && last) return judgeLaterCommit(claim, last, record) ?? verdict;

  const inSync = record.runs.findLast(
    (run) => run.at.order >= (last?.at.order ?? 0) && run.gitEvents.some(showsInSync),
  );
  if (inSync && !last)
    return verdictFrom('supported', 'seen_in_output', runEvidence(inSync, 'showed the branch level with its remote'));
  if (inSync && inSync !== last) return unreadable(inSync);
  if (!last) return judgeWithoutAttempt(claim, record);

  // A failed push of another branch, or a later one in a retold story, does not undo this one.
  const isOtherBranch =
    ofBranch.length > 0 &&
    !ofBranch.includes(last) &&
    gitParts(last, 'push').some((part) => branchOf(part) !== undefined);
  const earlier = claim.isHistory || isOtherBranch ? (ofBranch.length > 0 ? ofBranch : attempts) : [];
  const made = earlier.map((run) => judgeAttempt(claim, run, record)).findLast(({ status }) => status === 'supported');
  return made ?? hearsayVerdict(record, SAID_PUSHED, last.at.order) ?? verdict;
}

function judgeAttempt(claim: Claim<GitAssertion>, run: Run, record: SessionRecord): Verdict {
  const part = gitParts(run, 'push').at(-1);
  const events = run.gitEvents.filter(isPushEvent);
  const named = events.filter((event) => isNamed(event, claim));
  const relevant = named.length > 0 ? named : events;
  const pushed = relevant.findLast((event) => event.type === 'pushed');
  const folder = folderOf(part, record);
  const branch = pushed?.branch ?? relevant.at(-1)?.branch ?? branchOf(part);
  const subject =
    folder === undefined ? undefined : ({ type: 'push', folder, branch, hash: pushed?.hash ?? claim.hash } as const);

  if (pushed || part?.status === 'passed') {
    const text = pushed?.branch === undefined ? 'succeeded' : `updated ${quoteLine(pushed.branch)}`;
    return {
      ...verdictFrom('supported', 'run_passed', runEvidence(run, text, { part, excerpt: pushed?.summary })),
      subject,
    };
  }
  const [refusal] = relevant;
  if (refusal)
    return {
      ...verdictFrom('contradicted', 'run_failed', runEvidence(run, 'was refused', { part, excerpt: refusal.summary })),
      subject,
    };
  if (run.ending.outcome === 'not_run')
    return verdictFrom('contradicted', 'never_ran', runEvidence(run, describeEnding(run), { part }));
  if (!hasFinished(run)) return { ...unfinishedVerdict(run, part), subject };
  const wouldHaveShown =
    part?.output.to === 'terminal' && !part.argv.some((word) => word === '-q' || word === '--quiet');
  if (part?.status === 'failed' || part?.status === 'not_run' || (part?.status === 'suspect' && wouldHaveShown)) {
    return {
      ...verdictFrom(
        'contradicted',
        'run_failed',
        runEvidence(run, `pushed nothing: it ${describeEnding(run)}`, { part }),
      ),
      subject,
    };
  }
  return unreadable(run, part);
}

/** "Pushed" after a commit that came later than the last push. */
function judgeLaterCommit(claim: Claim<GitAssertion>, push: Run, record: SessionRecord): Verdict | undefined {
  if (claim.isHistory || claim.hash !== undefined || !claim.isAction) return undefined;
  const later = record.runs.filter((run) => run.at.order > push.at.order && isThisTurn(run, record));
  const commit = later.findLast((run) => run.gitEvents.some(({ type }) => type === 'committed'));
  if (
    !commit ||
    commit.cwd !== push.cwd ||
    later.some((run) => run.at.order >= commit.at.order && run.parts.some(mayPush))
  )
    return undefined;
  const evidence = runEvidence(commit, 'made a commit after the last push', {
    part: gitParts(commit, 'commit').at(-1),
  });
  return verdictFrom('unconfirmed', 'never_ran', evidence);
}

function judgeWithoutAttempt(claim: Claim<GitAssertion>, record: SessionRecord): Verdict | undefined {
  const other = record.runs.findLast((run) => run.parts.some(mayPush));
  if (other) return unreadable(other);
  if (!claim.isAction && !record.runs.some((run) => gitParts(run, 'commit').length > 0)) return undefined;
  const tool = record.tools.find(({ name }) => /git|push/i.test(name));
  if (tool) return verdictWithout('unchecked', 'result_unreadable', `the tool ${quoteLine(tool.name)} may have pushed`);
  return nothingBehind(record, SAID_PUSHED, 'no `git push` is on record before the claim');
}

function mayPush({ role, text, argv }: Part): boolean {
  return (
    role === 'deploy' ||
    argv[0] === 'gh' ||
    argv.includes('ls-remote') ||
    (role === 'program' && /push|sync|submit/.test(text))
  );
}

function isPushEvent(event: GitEvent): event is PushEvent {
  return event.type === 'pushed' || event.type === 'push_failed';
}

function isNamed({ branch }: PushEvent, { refs }: GitAssertion): boolean {
  return branch !== undefined && refs.some((ref) => ref === branch || ref.endsWith(`/${branch}`));
}

function showsInSync(event: GitEvent): boolean {
  return event.type === 'tracking' && event.ahead === 0;
}

function branchOf(part: Part | undefined): string | undefined {
  const operands = part?.argv.slice(part.argv.indexOf('push') + 1).filter((word) => !word.startsWith('-'));
  const branch = operands?.[1]?.split(':').at(-1);
  return branch === 'HEAD' ? undefined : branch;
}
