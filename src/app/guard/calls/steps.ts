import type { EventOf } from '../../../model/hook.ts';
import type { Step } from '../../../model/step.ts';

/** Leaves out what a call brings in words, such as a subagent's report. */
export function evidenceAmong(steps: readonly Step[]): EventOf<'after_tool'>['steps'] {
  return steps.filter((step) => step.type === 'command' || step.type === 'edit' || step.type === 'tool');
}

/** What a call is about to run or write, from the steps that it would make. */
export function intentOf(steps: readonly Step[]): Pick<EventOf<'before_tool'>, 'script' | 'paths'> {
  return {
    script: steps.find((step) => step.type === 'command')?.script,
    paths: steps.flatMap((step) => (step.type === 'edit' ? [step.path] : [])),
  };
}
