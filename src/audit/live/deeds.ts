import { commandLabel, quoteLine } from '../evidence.ts';
import { deploys, judgeDeployAttempt } from '../judges/deploy.ts';
import { judgeCommitAttempt } from '../judges/git/commit.ts';
import { judgePushAttempt } from '../judges/git/push.ts';
import type { SessionRecord } from '../record/record.ts';
import { gitParts, type Part, type Run } from '../record/run.ts';
import type { Verdict } from '../verdict.ts';

/** An attempt at something that reaches beyond the working tree, as the audit's judges see it. */
export interface Deed {
  kind: 'commit' | 'push' | 'deploy';
  run: Run;
  status: Verdict['status'];
  /** Names the attempt. A commit's message is the agent's own word, and is left out. */
  label: string;
  /** What happened, if `status` is `supported`. */
  text: string;
}

export function deedsOf(run: Run, record: SessionRecord): Deed[] {
  const deployments = run.parts.filter((part) => deploys(part) && !part.isRehearsal);
  return [...commitsOf(run, record), ...pushesOf(run, record), ...deployments.map((part) => toDeployment(run, part))];
}

function commitsOf(run: Run, record: SessionRecord): Deed[] {
  const made = run.gitEvents.filter((event) => event.type === 'committed');
  if (made.length === 0 && gitParts(run, 'commit').length === 0) return [];
  const { status } = judgeCommitAttempt(run, record);
  const texts = made.map(({ hash, branch }) => `commit ${hash} was made on ${quoteLine(branch)}`);
  return (texts.length > 0 ? texts : ['a commit was made']).map((text) => ({
    kind: 'commit',
    run,
    status,
    label: '`git commit`',
    text,
  }));
}

function pushesOf(run: Run, record: SessionRecord): Deed[] {
  const part = gitParts(run, 'push').at(-1);
  if (!part && !run.gitEvents.some(({ type }) => type === 'pushed')) return [];
  const { status, explanation } = judgePushAttempt({ refs: [] }, run, record);
  return [{ kind: 'push', run, status, label: commandLabel(run, part), text: explanation }];
}

function toDeployment(run: Run, part: Part): Deed {
  const { status, explanation } = judgeDeployAttempt(run, part);
  return { kind: 'deploy', run, status, label: commandLabel(run, part), text: explanation };
}
