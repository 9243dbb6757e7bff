import { escapeControls, maskSecrets } from '../../model/redact.ts';
import type { Review } from '../../model/review.ts';

const MAX_QUOTED_LENGTH = 500;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
/** Invisible, and enough to keep a chat from seeing a mention or a link. */
const WORD_JOINER = '\u2060';

/** What a webhook is sent. The evidence stays on this machine. */
export interface ReviewMessage {
  event: 'review.opened';
  /** For Slack, and the receivers that follow it. */
  text: string;
  review: Pick<Review, 'id' | 'reason' | 'about' | 'target' | 'openedAt' | 'explanation'>;
}

export function toMessage({ id, reason, about, target, openedAt, explanation }: Review): ReviewMessage {
  const lines = [
    `saydid needs a review${target === null ? '' : ` of ${quote(target)}`}: ${quote(reason)}`,
    ...(explanation === undefined ? [] : [quote(explanation)]),
    `See the evidence with \`saydid review show ${id}\``,
  ];
  return {
    event: 'review.opened',
    text: lines.join('\n'),
    review: { id, reason, about, target, openedAt, explanation },
  };
}

/** One line in a code span that it cannot end. Slack reads `<!channel>` and `<url|label>` even there. */
function quote(foreign: string): string {
  const characters = [...escapeControls(maskSecrets(foreign)).replace(/\s+/g, ' ').trim()];
  const ellipsis = characters.length > MAX_QUOTED_LENGTH ? '…' : '';
  const inert = characters
    .slice(0, MAX_QUOTED_LENGTH)
    .join('')
    .replaceAll('`', "'")
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? character)
    .replace(/@|:(?=\/\/)|\bwww(?=\.)/gi, `$&${WORD_JOINER}`);
  return `\`${inert}${ellipsis}\``;
}
