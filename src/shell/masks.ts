import { DEFAULT_OPTIONS, type Flow, optionsAfterSet, type ShellOptions } from './flow.ts';
import type { Invocation } from './types.ts';

type Mask = Invocation['mask'];

interface Setting {
  invocations: Invocation[];
  /** Shared by everything that runs in the same shell. */
  shell: { options: ShellOptions };
  /** What hides a failure of this part, and what hides the end of the shell that it runs in. */
  mask: Mask;
  shellMask: Mask;
  /** Inside a condition, where `set -e` has no effect. */
  isTested: boolean;
  requires: number[];
}

/** Keeps a very long chain from taking quadratic space. */
const MAX_REQUIRES = 64;

/** Fills in each invocation's `mask` and `requires`. */
export function annotate(flow: Flow, invocations: Invocation[]): void {
  const shell = { options: DEFAULT_OPTIONS };
  visit(flow, { invocations, shell, mask: undefined, shellMask: undefined, isTested: false, requires: [] });
}

/** Returns the positions that must have succeeded if the flow did. */
function visit(flow: Flow, setting: Setting): number[] {
  switch (flow.type) {
    case 'command':
      return visitCommand(flow.position, setting);
    case 'sequence':
      return visitSequence(flow.steps, setting);
    case 'chain':
      return visitChain(flow.steps, flow.operators, setting);
    case 'pipeline':
      return visitPipeline(flow.steps, setting);
    case 'branch': {
      const requires = visit(flow.condition, { ...setting, mask: 'condition', isTested: true });
      visit(flow.ifPassed, { ...setting, requires });
      visit(flow.ifFailed, setting);
      break;
    }
    case 'options':
      setting.shell.options = flow.options;
      break;
    case 'call':
    case 'exec':
      return visit(flow.body, setting);
    case 'subshell':
      return visit(flow.body, forked(setting, maskOfFailure(setting)));
    case 'shell':
      return visit(flow.body, { ...forked(setting, maskOfFailure(setting)), isTested: false });
    case 'not':
      visit(flow.body, { ...setting, mask: 'condition', isTested: true });
      break;
    case 'opaque':
      visit(flow.body, setting);
      break;
    case 'background':
    case 'substitution':
      visit(flow.body, forked(setting, flow.type));
      break;
  }
  return setting.requires;
}

function visitCommand(position: number, setting: Setting): number[] {
  const invocation = setting.invocations[position];
  if (!invocation) return setting.requires;
  const mask = maskOfFailure(setting);
  if (mask) invocation.mask = mask;
  invocation.requires = setting.requires;
  if (invocation.argv[0] === 'set') setting.shell.options = optionsAfterSet(invocation.argv, setting.shell.options);
  return [...setting.requires.slice(1 - MAX_REQUIRES), position];
}

function visitSequence(steps: Flow[], setting: Setting): number[] {
  const deciding = decidingStep(steps, setting.invocations);
  let requires = setting.requires;
  let proven = requires;
  for (const [index, step] of steps.entries()) {
    const stopsOnFailure = isFatal(setting) && step.type !== 'chain';
    const mask = index === deciding || index === steps.length - 1 ? setting.mask : 'sequence';
    proven = visit(step, { ...setting, mask, requires });
    if (stopsOnFailure) requires = proven;
  }
  return proven;
}

/** The step whose status the sequence hands on: the last, or the one saved by `rc=$?` for a closing `exit $rc`. */
function decidingStep(steps: Flow[], invocations: Invocation[]): number {
  const [name, status = '$?'] = argvOf(steps.at(-1), invocations);
  if (name !== 'exit') return steps.length - 1;
  if (status === '$?') return steps.length - 2;
  const saved = steps.findLastIndex((step) => {
    const first = step.type === 'sequence' ? step.steps[0] : step;
    return first?.type === 'assign' && first.value === '$?' && status.replace(/[${}]/g, '') === first.name;
  });
  return saved - 1;
}

function visitChain(steps: Flow[], operators: readonly string[], setting: Setting): number[] {
  const lastFallback = operators.lastIndexOf('||');
  const givesUp = endsInFailure(steps[lastFallback + 1], setting.invocations);
  const fallbackMask = givesUp ? setting.shellMask : 'fallback';
  let proven = setting.requires;
  for (const [index, step] of steps.entries()) {
    const isFallback = operators[index - 1] === '||';
    const mask = index <= lastFallback ? fallbackMask : setting.mask;
    const isTested = setting.isTested || index < steps.length - 1;
    const after = visit(step, { ...setting, mask, isTested, requires: isFallback ? setting.requires : proven });
    proven = isFallback ? setting.requires : after;
  }
  return proven;
}

/** Whether a fallback such as `exit 1` or `{ echo failed; exit 1; }` hands the failure on. */
function endsInFailure(flow: Flow | undefined, invocations: Invocation[]): boolean {
  if (flow?.type === 'sequence') return endsInFailure(flow.steps.at(-1), invocations);
  const [name, status] = argvOf(flow, invocations);
  return name === 'exit' && status !== '0';
}

function visitPipeline(stages: Flow[], setting: Setting): number[] {
  let proven = setting.requires;
  for (const [index, stage] of stages.entries()) {
    const counts = setting.shell.options.pipefail || index === stages.length - 1;
    const after = visit(stage, forked(setting, counts ? maskOfFailure(setting) : 'pipe'));
    if (counts) proven = [...new Set([...proven, ...after])].slice(-MAX_REQUIRES);
  }
  return proven;
}

function forked(setting: Setting, mask: Mask): Setting {
  return { ...setting, shell: { ...setting.shell }, mask, shellMask: mask };
}

function maskOfFailure(setting: Setting): Mask {
  return isFatal(setting) ? setting.shellMask : setting.mask;
}

function isFatal({ shell, isTested }: Setting): boolean {
  return shell.options.errexit && !isTested;
}

function argvOf(flow: Flow | undefined, invocations: Invocation[]): string[] {
  return (flow?.type === 'command' && invocations[flow.position]?.argv) || [];
}
