import { maskSecrets } from '../../model/redact.ts';

/** Room for a secret that starts within the kept text to be seen whole. */
const MASKING_MARGIN = 600;

/** The start of a foreign text with its secrets masked, and a note of what was cut. */
export function excerptOf(text: string, limit: number): string {
  if (text.length <= limit) return maskSecrets(text);
  const seen = text.slice(0, limit + MASKING_MARGIN);
  const masked = maskSecrets(seen);
  // Masks are shorter than their secrets, and must not draw the margin into view.
  const length = Math.max(0, limit - Math.max(0, seen.length - masked.length));
  const kept = masked.slice(0, length).replace(/[\ud800-\udbff]$/, '');
  return `${kept}\n[${text.length - limit} more characters were left out]`;
}
