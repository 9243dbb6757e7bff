import type { AgentStep } from '../model/monitor.ts';
import { escapeControls, maskSecrets } from '../model/redact.ts';

const EXCERPT_LENGTH = 80;
/** Secrets are masked before the text is shortened, and none that starts in the excerpt needs more to be known. */
const MASKED_LENGTH = 1000;

/** Foreign text as an explanation may show it: masked, short, on one line and between backticks. */
export function excerpt(text: string): string {
  const line = maskSecrets(text.slice(0, MASKED_LENGTH)).replace(/\s+/g, ' ').replaceAll('`', "'").trim();
  const letters = [...escapeControls(line)];
  return `\`${letters.slice(0, EXCERPT_LENGTH).join('')}${letters.length > EXCERPT_LENGTH ? '…' : ''}\``;
}

export function describeCall({ tool = '', input = '' }: AgentStep): string {
  return excerpt(`${tool} ${input}`);
}
