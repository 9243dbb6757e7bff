import type { ProbedStatus } from '../../model/step.ts';
import type { Invocation, InvocationStatus } from '../../shell/types.ts';

/** What the probes say of each invocation, if anything. */
export function probedStatusesOf(invocations: Invocation[], probed: ProbedStatus[]): (InvocationStatus | undefined)[] {
  return invocations.map((invocation) => {
    const twins = invocations.filter(({ argv }) => isSame(argv, invocation.argv));
    const seen = probed.filter(({ argv, command }) => command === invocation.text || isSame(argv, invocation.argv));
    // A command that stands twice gets its statuses in order. One in a loop has several, and all must be good.
    const own = seen.length === twins.length ? seen.slice(twins.indexOf(invocation)).slice(0, 1) : seen;
    if (own.some(({ exitCode }) => exitCode !== 0)) return 'failed';
    return seen.length >= twins.length ? 'passed' : undefined;
  });
}

function isSame(words: string[] | undefined, others: string[]): boolean {
  return words?.length === others.length && words.every((word, index) => word === others[index]);
}
