import { refusalOfFailedLook } from '../model/destination.ts';
import type { Copy } from '../model/observation.ts';
import { issueReceipt } from './receipt.ts';
import { NOT_OUR_TURN, refuse, type TurnResult } from './results.ts';
import { isRerunOf } from './submission.ts';
import type { Attempt, JournalState, Position, Publisher, Submission } from './types.ts';

/** The destination and its journal, seen while nobody was writing. */
export interface Turn {
  position: Position;
  baseline: Copy;
  /** Whether an earlier attempt at this same publish began to write, and has shown no effect. */
  isResumed: boolean;
}

const RECOVERED = 'An earlier attempt had already written this content. Its receipt was completed without a new write.';

/** Reads the baseline, and by it settles an earlier attempt whose outcome nobody knows. */
export async function takeTurn(
  publisher: Publisher,
  submission: Submission,
  { status, position, attempt }: JournalState,
): Promise<Turn | { result: TurnResult }> {
  if (status === 'writing') return { result: NOT_OUR_TURN };
  if (status === 'abandoned') await publisher.destination.cleanUp?.(attempt.id);

  const baseline = await publisher.destination.look();
  const { sha256, failure } = baseline.observation;
  const isResumed = attempt !== undefined && isRerunOf(attempt.draft, publisher.target, submission);
  const turn = { position, baseline, isResumed };

  if (failure) {
    const { reason, explanation } = refusalOfFailedLook(failure);
    if (!isResumed) return { result: refuse(reason, explanation) };
    return { result: refuse('write_unconfirmed', `An earlier attempt may have written this content. ${explanation}`) };
  }
  if (attempt === undefined) return turn;
  if (sha256 === attempt.draft.sha256) return { result: await completeAttempt(publisher, attempt, turn) };
  if (isResumed && sha256 !== attempt.draft.previousSha256) {
    return { result: await giveUpAttempt(publisher, attempt, turn) };
  }
  return turn;
}

/** If the attempt was another's, this publish starts again after its receipt. */
async function completeAttempt(publisher: Publisher, { draft }: Attempt, turn: Turn): Promise<TurnResult> {
  const result = await issueReceipt(publisher, draft, turn.baseline.observation.version, turn.position);
  return turn.isResumed && result !== NOT_OUR_TURN ? { ...result, warnings: [RECOVERED] } : NOT_OUR_TURN;
}

/** To write now could repeat a write that landed, over someone's later work. */
async function giveUpAttempt({ journal }: Publisher, attempt: Attempt, { position }: Turn): Promise<TurnResult> {
  const refusal = refuse(
    'write_unconfirmed',
    'An earlier attempt began to write this content, and the destination now holds neither it nor what was there ' +
      'before. Check what happened. Publishing again replaces what is there now.',
  );
  const { reason, explanation } = refusal;
  const closed = await journal.append({ type: 'failed', attempt, reason, explanation, mayStillLand: false }, position);
  return closed === undefined ? NOT_OUR_TURN : refusal;
}
