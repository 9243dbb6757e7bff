import type { AgentStep } from '../../model/monitor.ts';
import { inBrief } from '../meaning/brief.ts';

/** What is embedded of a step. It is short, since a small model reads only the start of a text. */
export function textOfStep({ thought = '', tool = '', input = '', output = '' }: AgentStep): string {
  const parts = [inBrief(thought, 300), inBrief(tool, 40), inBrief(input, 250), inBrief(output, 250)];
  return parts.filter((part) => part !== '').join(' ');
}
