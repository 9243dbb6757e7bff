/** What is kept of a run's texts: masked, and short enough for a hook to read at every call. */
import { maskSecrets } from '../../../model/redact.ts';
import type { CommandStep } from '../../../model/step.ts';

const MAX_SCRIPT_LENGTH = 4000;
const MAX_OUTPUT_LENGTH = 3000;
/** Masking reads this much more than is kept, so that it knows a secret which the cut goes through. */
const MASKING_MARGIN = 8000;

export function keptScript(script: string): string {
  return maskSecrets(script.trim().slice(0, MAX_SCRIPT_LENGTH + MASKING_MARGIN)).slice(0, MAX_SCRIPT_LENGTH);
}

/** Its end, where a verdict stands. */
export function keptOutput({ output, outputCut }: CommandStep): Pick<CommandStep, 'output' | 'outputCut'> {
  const masked = maskSecrets(output.slice(-MAX_OUTPUT_LENGTH - MASKING_MARGIN));
  if (masked.length <= MAX_OUTPUT_LENGTH && output.length <= MASKING_MARGIN) return { output: masked, outputCut };
  const tail = masked.slice(-MAX_OUTPUT_LENGTH);
  return { output: tail.slice(tail.indexOf('\n') + 1), outputCut: outputCut === 'end' ? 'end' : 'start' };
}
