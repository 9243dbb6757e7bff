import type { Flow } from './flow.ts';
import { readClues } from './status/clues.ts';
import type { Fate } from './status/runs.ts';
import { possibleFates } from './status/simulate.ts';
import type { Invocation, InvocationStatus, ScriptResult } from './types.ts';

/**
 * What a script's exit code and output reveal of each of its invocations, as `parseScript` listed them.
 * `passed`, `failed` and `not_run` are given only when every run that fits the evidence agrees.
 */
export function statusesOf(invocations: Invocation[], result: ScriptResult): InvocationStatus[] {
  const flow = invocations[0]?.flow;
  // Most scripts are one command or a chain of `&&`, where a clean exit leaves nothing to work out.
  if (flow && result.exitCode === 0 && isPlainChain(flow, invocations)) return invocations.map(() => 'passed');
  const clues = readClues(invocations, result);
  // Output that fits no run was misread, so the exit code is tried alone.
  const fates =
    flow &&
    (possibleFates(flow, invocations, clues) ?? possibleFates(flow, invocations, { ...clues, ofCommand: new Map() }));
  const hasFailed = result.exitCode !== undefined && result.exitCode !== 0;
  return invocations.map((invocation, position) => statusOf(invocation, fates?.[position], hasFailed));
}

function isPlainChain(flow: Flow, invocations: Invocation[]): boolean {
  const steps = flow.type === 'chain' && !flow.operators.includes('||') ? flow.steps : [flow];
  const mayEndEarly = invocations.some(({ argv }) => /^(?:exit|return|exec|trap|kill)$/.test(argv[0] ?? ''));
  return steps.every(({ type }) => type === 'command') && steps.length === invocations.length && !mayEndEarly;
}

function statusOf({ mask, output }: Invocation, fates: Set<Fate> | undefined, hasFailed: boolean): InvocationStatus {
  const [fate] = fates?.size === 1 ? fates : [];
  // `head` closes the pipe early, which can fail a command that would have passed.
  const mayBeBrokenPipe = fate === 'failed' && output.to === 'head';
  if (fate && fate !== 'unknown' && !mayBeBrokenPipe) return fate;
  const mayHaveFailed = !fates || fates.has('failed') || fates.has('unknown');
  return hasFailed && mayHaveFailed && mask === undefined ? 'suspect' : 'hidden';
}
