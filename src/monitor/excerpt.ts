import type { AgentStep } from '../model/monitor.ts';
import { inBrief } from './meaning/brief.ts';

const EXCERPT_LENGTH = 80;

/** Foreign text between backticks, which it cannot close. */
export function excerpt(text: string): string {
  return `\`${inBrief(text, EXCERPT_LENGTH).replaceAll('`', "'")}\``;
}

export function describeCall({ tool = '', input = '' }: AgentStep): string {
  return excerpt(`${tool} ${input}`);
}
