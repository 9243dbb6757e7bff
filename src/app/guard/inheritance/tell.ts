import type { Finding } from '../../../model/finding.ts';
import type { EventOf, HookReply } from '../../../model/hook.ts';
import type { GuardedSession } from '../session.ts';
import { openResultsIn } from './store.ts';

const MAX_TOLD = 3;

/** The ids of the results that a session was told of when it started. */
export const INHERITED = 'inherited';

/** Tells a new, resumed or forked session what it must not take for a fact. Each session hears of a result once. */
export async function tellInheritance(
  event: EventOf<'session_start'>,
  { notes }: GuardedSession,
): Promise<HookReply | undefined> {
  if (event.source === 'compact' || event.agent || openResultsIn(event.cwd).length === 0) return undefined;
  const { describeUnconfirmed, unconfirmedFindings } = await import('./unconfirmed.ts');
  const open = unconfirmedFindings(event.cwd);
  const heard = notes.read<string[]>(INHERITED) ?? [];
  const news = open.filter(({ id }) => !heard.includes(id));
  if (news.length === 0) return undefined;
  notes.write(
    INHERITED,
    open.map(({ id }) => id),
  );

  const told = news.slice(-MAX_TOLD);
  const context = [
    'saydid: Earlier work in this project left results that no later run has confirmed. When they were checked:',
    ...told.map((finding) => `- ${describeUnconfirmed(finding)}`),
    ...(news.length > told.length ? [`- and ${news.length - told.length} more from before`] : []),
    'If your task rests on one of them, check it first. Otherwise there is nothing to do.',
  ].join('\n');
  return { context, notice: noticeOf(news) };
}

function noticeOf(findings: Finding[]): string {
  const what = findings.length === 1 ? '1 unconfirmed result' : `${findings.length} unconfirmed results`;
  const ids = findings.map(({ id }) => id).join(' ');
  return `saydid told the agent of ${what} from earlier work. See: saydid show <id>. Dismiss: saydid ignore ${ids}`;
}
