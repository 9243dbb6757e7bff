/** A script reduced to what decides its exit status. Commands are named by their position among the invocations. */
export type Flow =
  | { type: 'command'; position: number }
  /** Leaves the status as it is. `value` is absent when it is neither a number nor a status. */
  | { type: 'assign'; name: string; value?: string }
  /** The options on a shell's own command line. */
  | { type: 'options'; options: ShellOptions }
  /** A statement that runs no command and cannot fail. */
  | { type: 'succeed' }
  | { type: 'sequence'; steps: Flow[] }
  /** `operators[n]` stands between `steps[n]` and `steps[n + 1]`. */
  | { type: 'chain'; steps: Flow[]; operators: readonly ('&&' | '||')[] }
  | { type: 'pipeline'; steps: Flow[] }
  | { type: 'branch'; condition: Flow; ifPassed: Flow; ifFailed: Flow }
  | { type: Enclosure; body: Flow };

/**
 * - `shell`: a new process, as in `bash -c`, which inherits no options.
 * - `call`: a function's body or the text of `eval`.
 * - `exec`: takes the shell's place, so nothing runs after it.
 * - `substitution`: the words of a command, whose status `set -e` ignores.
 * - `opaque`: runs any number of times or in a way that is not modelled, as a `while` loop does.
 */
type Enclosure = 'not' | 'subshell' | 'shell' | 'call' | 'exec' | 'substitution' | 'background' | 'opaque';

export const SUCCEED: Flow = { type: 'succeed' };

export function sequenceOf(steps: Flow[]): Flow {
  return steps.length > 1 ? { type: 'sequence', steps } : (steps[0] ?? SUCCEED);
}

export function childrenOf(flow: Flow): Flow[] {
  if ('body' in flow) return [flow.body];
  if ('steps' in flow) return flow.steps;
  return flow.type === 'branch' ? [flow.condition, flow.ifPassed, flow.ifFailed] : [];
}

/** The commands and assignments of a flow, in the script's order. */
export function leavesOf(flow: Flow): Flow[] {
  return flow.type === 'command' || flow.type === 'assign' ? [flow] : childrenOf(flow).flatMap(leavesOf);
}

export function positionsOf(flow: Flow): number[] {
  return leavesOf(flow).flatMap((leaf) => (leaf.type === 'command' ? [leaf.position] : []));
}

export interface ShellOptions {
  errexit: boolean;
  pipefail: boolean;
}

export const DEFAULT_OPTIONS: ShellOptions = { errexit: false, pipefail: false };

/** Applies the words of `set`, such as `-euo pipefail` or `+e`. */
export function optionsAfterSet(words: string[], before: ShellOptions): ShellOptions {
  let { errexit, pipefail } = before;
  let isOn = true;
  for (const word of words) {
    if (word === '--') break;
    const isFlags = /^[-+][a-zA-Z]+$/.test(word);
    if (isFlags) isOn = word.startsWith('-');
    if (word === 'errexit' || (isFlags && word.includes('e'))) errexit = isOn;
    if (word === 'pipefail') pipefail = isOn;
  }
  return { errexit, pipefail };
}
