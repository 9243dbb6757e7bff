import type { CommandStep } from '../../../model/step.ts';
import type { Notes } from '../notes.ts';

export function readRuns(notes: Notes): CommandStep[] {
  return notes.read<CommandStep[]>('runs') ?? [];
}
