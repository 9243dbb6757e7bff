import type { Caller, EventOf, HookReply } from '../../../model/hook.ts';
import { sha256 } from '../../../signing/keys.ts';
import type { GuardedSession } from '../session.ts';
import { type Progress, updateProgress } from './progress.ts';

const MAX_DIGESTS = 10;

/** Audits a summary that has not been audited yet. */
export async function correctSummary(
  event: EventOf<'after_compaction'>,
  session: GuardedSession,
): Promise<HookReply | undefined> {
  const { summary } = event;
  const isDue = await updateProgress(event, session.notes, (progress) => {
    const isNew = summary?.trim() ? isNewSummary(progress, summary) : progress.stage !== 'audited';
    if (isNew) progress.stage = 'audited';
    return isNew;
  });
  if (!isDue) return undefined;
  return correct(event, session, summary?.trim() || (await storedSummary(event, session)));
}

/** The start after a compaction is the last event that reaches the very next request, and in Codex the only one. */
export async function correctAtStart(
  event: EventOf<'session_start'>,
  session: GuardedSession,
): Promise<HookReply | undefined> {
  if (event.source !== 'compact') return undefined;
  const isAudited = await updateProgress(event, session.notes, (progress) => {
    if (progress.stage !== 'audited') return false;
    progress.stage = undefined;
    return true;
  });
  if (isAudited) return undefined;
  // Claude Code has not stored this summary yet, and gives it at the next event.
  return correct(event, session, event.host === 'claude-code' ? undefined : await storedSummary(event, session));
}

async function correct(event: Caller, session: GuardedSession, summary?: string): Promise<HookReply | undefined> {
  const { auditSummary, restateFacts } = await import('./correction.ts');
  const context = await (summary === undefined ? restateFacts(event, session) : auditSummary(event, session, summary));
  return context === undefined ? undefined : { context };
}

/** The same words can come from two compactions, and the second drops the first one's correction. */
function isNewSummary(progress: Progress, summary: string): boolean {
  return remember(progress, summary) || progress.stage === 'begun';
}

/** Undefined if the host hides it. One that was audited before may be the last compaction's, and counts as hidden. */
async function storedSummary(event: Caller, session: GuardedSession): Promise<string | undefined> {
  const { steps } = await (await import('../recent.ts')).recentSteps(event, session);
  const step = steps.findLast(({ type, agent }) => type === 'summary' && agent === undefined);
  const summary = step?.type === 'summary' ? step.text.trim() : '';
  if (summary === '') return undefined;
  return updateProgress(event, session.notes, (progress) => {
    if (!remember(progress, summary)) return undefined;
    if (progress.stage === 'begun') progress.stage = undefined;
    return summary;
  });
}

/** False if it was known. */
function remember(progress: Progress, summary: string): boolean {
  const digest = sha256(summary.trim());
  if (progress.audited.includes(digest)) return false;
  progress.audited = [...progress.audited.slice(1 - MAX_DIGESTS), digest];
  return true;
}
