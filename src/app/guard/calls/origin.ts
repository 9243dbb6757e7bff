import type { Caller } from '../../../model/hook.ts';
import type { Origin } from '../../../transcripts/steps/build.ts';

/** A hook hears of a call before the transcript has its result, so the step has no line yet. */
export function originOfCall({ transcript, agent }: Caller, callId: string): Origin {
  return { file: agent?.transcript ?? transcript ?? '-', line: 1, record: callId, time: Date.now(), agent: agent?.id };
}
