import type { Branches } from '../../git/history.ts';
import type { Finding, Now } from '../../model/finding.ts';
import { groupBy } from '../../model/group.ts';
import { maskSecrets } from '../../model/redact.ts';
import type { Subject } from '../types.ts';
import type { Disk } from './disk.ts';

type Push = Extract<Subject, { type: 'push' }>;

export interface GitClaim {
  finding: Finding;
  subject: Exclude<Subject, { type: 'file' }>;
}

/** Is `commit` on one of the tracking branches? */
interface PushQuestion {
  finding: Finding;
  commit: string;
  /** What the commit is called in the answer. */
  label: string;
  /** The claimed tracking branch, where it exists. Otherwise any will do: a merged branch is often deleted. */
  branch: string | undefined;
}

/**
 * Checks the commits and pushes claimed in one repository. The answers never change a status, since history can be
 * rewritten and tracking branches pruned without a trace of when.
 */
export async function checkRepository(folder: string, claims: GitClaim[], disk: Disk): Promise<Map<Finding, Now>> {
  const hashes = new Set(claims.flatMap(({ subject }) => subject.hash ?? []));
  const hasPush = claims.some(({ subject }) => subject.type === 'push');
  const [commits, branches] = await Promise.all([
    disk.findCommits(folder, [...hashes]),
    hasPush ? disk.listBranches(folder) : undefined,
  ]);

  const answers = new Map<Finding, Now>();
  const questions: PushQuestion[] = [];
  for (const { finding, subject } of claims) {
    const commit = subject.hash === undefined ? undefined : commits.get(subject.hash);
    if (commit === null) {
      answers.set(finding, now('missing', `commit ${subject.hash} is not in the repository`));
    } else if (subject.type === 'commit' && commit) {
      answers.set(finding, now('present', `commit ${subject.hash} exists`));
    } else if (subject.type === 'push' && branches) {
      questions.push(...askAboutPush(finding, subject, commit, branches));
    }
  }
  return branches ? new Map([...answers, ...(await checkPushes(folder, questions, branches, disk))]) : answers;
}

/** A push that names no commit is judged by the tip of its local branch. */
function askAboutPush(finding: Finding, push: Push, claimed: string | undefined, branches: Branches): PushQuestion[] {
  const commit = claimed ?? (push.branch === undefined ? undefined : branches.local.get(push.branch));
  if (commit === undefined) return [];
  const label = claimed === undefined ? `the tip of ${push.branch}` : `commit ${push.hash}`;
  const branch = `${push.remote ?? 'origin'}/${push.branch ?? ''}`;
  return [{ finding, commit, label, branch: branches.tracking.has(branch) ? branch : undefined }];
}

async function checkPushes(
  folder: string,
  questions: PushQuestion[],
  { tracking }: Branches,
  disk: Disk,
): Promise<Map<Finding, Now>> {
  const answers = new Map<Finding, Now>();
  for (const [branch, group] of groupBy(questions, (question) => question.branch)) {
    const tips = [...tracking].filter(([name]) => branch === undefined || name === branch).map(([, tip]) => tip);
    const commits = group.map(({ commit }) => commit);
    const areAllTips = commits.every((commit) => tips.includes(commit));
    const pushed = areAllTips ? new Set(commits) : await disk.findReachable(folder, commits, tips);
    if (pushed === undefined) continue;
    for (const question of group) answers.set(question.finding, describePush(question, pushed.has(question.commit)));
  }
  return answers;
}

function describePush({ label, branch }: PushQuestion, isPushed: boolean): Now {
  return isPushed
    ? now('present', `${label} is on ${branch ?? 'a remote branch'}`)
    : now('differs', `${label} is not on ${branch ?? 'any remote branch'}, as last fetched`);
}

function now(state: Now['state'], explanation: string): Now {
  return { state, explanation: maskSecrets(explanation) };
}
