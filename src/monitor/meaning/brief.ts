import { escapeControls, maskSecrets } from '../../model/redact.ts';

/** A secret that starts before the cut must still be recognised whole. */
const LONGEST_SECRET = 400;

/** Foreign text as it may be kept and shown: masked, on one line and short. */
export function inBrief(text: string, length = 100): string {
  const masked = maskSecrets(text.trimStart().slice(0, length + LONGEST_SECRET));
  const line = escapeControls(masked.replace(/\s+/g, ' ').trim());
  return line.length <= length ? line : `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
