import type { Review } from '../../model/review.ts';
import type { Screen, Style } from '../screen.ts';
import { formatTime, padColumn, safeLine, shortId } from '../text.ts';
import { effectOf } from './effects.ts';
import { renderEvidence } from './evidence.ts';

const MAX_LISTED_EXPLANATION = 200;
const LABEL_WIDTH = 13;
const ERASED = '(erased)';
const STYLES: Record<Review['state'], Style> = { open: 'yellow', approved: 'green', rejected: 'red', withdrawn: 'dim' };

export function renderReviewList(reviews: readonly Review[], { all }: { all?: true }, screen: Screen): string[] {
  const [newest] = reviews;
  if (newest === undefined) return [all ? 'There have been no reviews.' : 'No review is open.'];
  const now = new Date();
  const times = padColumn(reviews.map(({ openedAt }) => formatTime(openedAt, now)));
  const states = padColumn(reviews.map(({ state }) => state));

  const rows = reviews.flatMap(({ id, state, reason, target, explanation = ERASED, verdict }, row) => {
    const topic = safeLine(`${reason}${target === null ? '' : ` of ${target}`}`);
    const heading = [shortId(id), times[row], screen.paint(STYLES[state], states[row] ?? ''), topic];
    const details = [explanation, ...(verdict ? [`${verdict.by}: ${verdict.note || ERASED}`] : [])];
    return [
      ...screen.wrap(heading.join('  ')),
      ...details.flatMap((text) => screen.hang('  ', safeLine(text, MAX_LISTED_EXPLANATION))),
    ];
  });
  return [...rows, '', screen.paint('dim', `Evidence: saydid review show ${shortId(newest.id)}`)];
}

export function renderReview(review: Review, screen: Screen): string[] {
  const { id, state, reason, verdict, evidence } = review;
  const fields = {
    why: review.explanation ?? ERASED,
    target: review.target,
    about: review.about,
    opened: review.openedAt,
  };
  // Last, where they stand beside the question that `approve` asks.
  const outcome = verdict
    ? { [state]: `by ${verdict.by} at ${verdict.at}`, note: verdict.note || ERASED }
    : { 'if approved': effectOf(review, 'approved'), 'if rejected': effectOf(review, 'rejected') };
  return [
    `${id}  ${screen.paint(STYLES[state], state)} (${safeLine(reason)})`,
    ...renderFields(fields, screen),
    ...(evidence ? renderEvidence(evidence, screen) : ['', "The ledger's retention has erased the evidence."]),
    '',
    ...renderFields(outcome, screen),
  ];
}

function renderFields(fields: Record<string, string | null | undefined>, screen: Screen): string[] {
  return Object.entries(fields).flatMap(([label, text]) =>
    text ? screen.hang(`  ${screen.paint('dim', label.padEnd(LABEL_WIDTH))}`, safeLine(text)) : [],
  );
}
