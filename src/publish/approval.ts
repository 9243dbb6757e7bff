import type { Comparison } from '../model/observation.ts';
import type { Refusal } from '../model/publish.ts';
import { excerptsOfChange } from './excerpts.ts';
import { refuse } from './results.ts';
import type { Turn } from './turn.ts';
import type { Approvals, Journal, Publisher, Question, Submission } from './types.ts';

type Answer = Awaited<ReturnType<Approvals['ask']>>;

const MAY_HAVE_HAPPENED =
  'An earlier attempt began this write and spent its approval, and its effect has not been seen. ' +
  'Check whether it happened.';

/** The id of an unspent approval of exactly this change, or null if the target needs none. */
export async function seekApproval(
  { approvals, journal, target }: Publisher,
  submission: Submission,
  turn: Turn,
  checks: Comparison[],
): Promise<{ id: string | null } | { refusal: Refusal }> {
  if (approvals === undefined) return { id: null };

  const answer = await askUntilUnspent(approvals, journal, toQuestion(target, submission, turn, checks));
  const { review, warnings } = answer;
  if (review.state === 'approved') return { id: review.id };
  return { refusal: { ...refuseUnapproved(target, answer, turn), reviewId: review.id, warnings } };
}

/** Each spent approval is the cause of the next review, so the same change can be asked for again. */
async function askUntilUnspent(approvals: Approvals, journal: Journal, question: Question): Promise<Answer> {
  let answer = await approvals.ask(question);
  while (answer.review.state === 'approved' && (await journal.hasSpent(answer.review.id))) {
    answer = await approvals.ask({ ...question, cause: `${question.cause} after ${answer.review.id}` });
  }
  return answer;
}

function toQuestion(target: string, { content, sha256 }: Submission, turn: Turn, checks: Comparison[]): Question {
  const { baseline, wasAttempted } = turn;
  const previousSha256 = baseline.observation.sha256;
  const excerpts = excerptsOfChange(baseline.content, content);
  const request = `A publish to ${target} waits for approval. An approval allows one write of this content.`;
  return {
    cause: `${sha256} over ${previousSha256}`,
    explanation: wasAttempted ? `${request} ${MAY_HAVE_HAPPENED}` : request,
    evidence: {
      destination: baseline.observation.resource,
      firstChangedLine: excerpts.firstChangedLine,
      current: { sha256: previousSha256, bytes: baseline.content?.length ?? 0, excerpt: excerpts.current },
      proposed: { sha256, bytes: content.length, excerpt: excerpts.proposed },
      checks,
    },
  };
}

function refuseUnapproved(target: string, { review }: Answer, { wasAttempted }: Turn): Refusal {
  if (review.state === 'rejected') {
    const note = review.verdict?.note ? ` Their note: ${review.verdict.note}` : '';
    return refuse('rejected', `A person rejected this change to ${target} in review ${review.id}.${note}`);
  }
  const request = wasAttempted
    ? `${MAY_HAVE_HAPPENED} Only if it did not, ask a person to approve review ${review.id}`
    : `A person must approve each write to ${target}. Ask for review ${review.id} to be approved`;
  return refuse('approval_required', `${request}, and then run the same publish.`);
}
