import type { Assessment } from '../../model/monitor.ts';
import type { Witness } from '../handoff/witness.ts';
import type { Conversation } from './conversation.ts';

/**
 * Puts an intervention into the conversation, and gives the first step that it took out, if any. No file is touched, so
 * an agent that loses steps is told what they did.
 */
export async function recover(
  { level, advice = '', discardFrom }: Assessment,
  conversation: Conversation,
  witness: Witness,
): Promise<number | undefined> {
  if (discardFrom === undefined) {
    conversation.add(advice);
    return undefined;
  }

  const isWholeRestart = level === 4 && discardFrom === 0;
  const { steps, position } = isWholeRestart ? { steps: 0, position: 0 } : conversation.checkpointBefore(discardFrom);
  const known = level === 4 ? await witness.brief() : listOf('Verified so far:', witness.verified());
  const effects = listOf('These already happened, and were not undone:', witness.sideEffects(steps));
  conversation.replaceFrom(position, [advice, known, effects].filter(Boolean).join('\n\n'));
  return steps;
}

function listOf(heading: string, items: readonly string[]): string {
  return items.length === 0 ? '' : [heading, ...items.map((item) => `- ${item}`)].join('\n');
}
