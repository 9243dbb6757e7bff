import type { EventOf, HookReply } from '../../../model/hook.ts';
import type { GuardedSession } from '../session.ts';
import { knownFacts } from './facts.ts';
import { updateProgress } from './progress.ts';

/** Tells the summariser what it must not write down as done. */
export async function briefSummariser(
  event: EventOf<'before_compaction'>,
  session: GuardedSession,
): Promise<HookReply | undefined> {
  await updateProgress(event, session.notes, (progress) => {
    progress.stage = 'begun';
  });
  const facts = await knownFacts(event, session);
  if (facts.length === 0) return undefined;
  const context = [
    'saydid: Keep these facts in the summary:',
    ...facts.map((fact) => `- ${fact}`),
    'What such a run printed is partial, and it may have saved nothing. Do not call its results confirmed or saved.',
  ].join('\n');
  return { context };
}
