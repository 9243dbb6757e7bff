import { randomUUID } from 'node:crypto';
import type { Destination, Write } from '../model/destination.ts';
import type { PublishResult, RefusalReason } from '../model/publish.ts';
import { errorMessage } from '../model/system-error.ts';
import { issueReceipt } from './receipt.ts';
import { NOT_OUR_TURN, refuse, type TurnResult, toPublished } from './results.ts';
import type { Turn } from './turn.ts';
import type { Attempt, Draft, Publisher, Submission } from './types.ts';

/** For ending a command, and for a busy disk. */
const DEADLINE_MARGIN_MS = 30_000;

type Settlement =
  | { landed: true; version: string | null; warnings: string[] }
  | { landed: false; reason: RefusalReason; explanation: string; mayStillLand: boolean };

/** Records the intent, writes, and records how that ended. */
export async function writeOnce(
  publisher: Publisher,
  { publishId, content, sha256 }: Submission,
  turn: Turn,
  draft: Draft,
): Promise<TurnResult> {
  const { destination, journal, target } = publisher;
  const attempt = { id: randomUUID(), draft };
  // The look that may follow the write takes no longer than the write.
  const deadline = new Date(Date.now() + 2 * destination.timeoutMs + DEADLINE_MARGIN_MS);
  const position = await journal.append({ type: 'started', attempt, deadline }, turn.position);
  if (position === undefined) return NOT_OUR_TURN;

  const write = { attemptId: attempt.id, publishId, target, content, sha256, baseline: turn.baseline };
  const settlement = await writeAndSettle(destination, write, turn.wasAttempted);
  try {
    return await record(publisher, attempt, settlement, position);
  } catch (error) {
    // An error would be taken to mean that nothing was written.
    const ending = settlement.landed ? 'The content was written.' : settlement.explanation;
    return refuse('write_unconfirmed', `${ending} That could not be recorded: ${errorMessage(error)}`);
  }
}

/** A write that does not say how it ended is settled by looking. */
async function writeAndSettle(destination: Destination, write: Write, wasAttempted: boolean): Promise<Settlement> {
  const result = await destination.write(write);
  if (result.outcome === 'written') return { landed: true, version: result.version, warnings: [] };
  // After an earlier attempt, what stood in the way may be that attempt, landing late.
  if (result.outcome === 'refused' && !wasAttempted) {
    return { landed: false, reason: result.reason, explanation: result.explanation, mayStillLand: false };
  }

  const { sha256, version, failure } = (await destination.look()).observation;
  if (sha256 === write.sha256) {
    const warning = `${result.explanation} The destination holds the content all the same.`;
    return { landed: true, version, warnings: [warning] };
  }
  const holdsBaseline = failure === undefined && sha256 === write.baseline.observation.sha256;
  const seen = failure ? `The destination cannot be read: ${failure.explanation}` : describeContent(holdsBaseline);
  return {
    landed: false,
    reason: 'write_unconfirmed',
    explanation: `${result.explanation} ${seen} Check whether it happened.`,
    mayStillLand: holdsBaseline || failure !== undefined,
  };
}

function describeContent(holdsBaseline: boolean): string {
  return holdsBaseline
    ? 'The destination shows no change so far, but the write may have had an effect, or have one yet.'
    : 'The destination now holds neither this content nor what was there before.';
}

async function record(
  publisher: Publisher,
  attempt: Attempt,
  settlement: Settlement,
  position: number,
): Promise<PublishResult> {
  if (!settlement.landed) {
    const { reason, explanation, mayStillLand } = settlement;
    await publisher.journal.append({ type: 'failed', attempt, reason, explanation, mayStillLand }, position);
    return refuse(reason, explanation);
  }
  const result = await issueReceipt(publisher, attempt.draft, settlement.version, position);
  if (result !== NOT_OUR_TURN) return { ...result, warnings: settlement.warnings };

  // This process was held up past its deadline, and another publisher has settled the attempt.
  const signed = (await publisher.journal.find(attempt.draft.publishId))?.signed;
  if (signed) return toPublished(signed, settlement.warnings);
  const explanation = 'The content was written, but so late that another publisher had taken over.';
  return refuse('write_unconfirmed', `${explanation} Check what the destination holds.`);
}
