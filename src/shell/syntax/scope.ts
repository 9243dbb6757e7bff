import type { Function as FunctionNode } from 'unbash';
import { resolveFolder } from '../paths.ts';

/** What is known of a shell's state. The collections are replaced, never changed, so a shallow copy is a fork. */
export interface Scope {
  cwd: string | undefined;
  previousCwd: string | undefined;
  pushedFolders: readonly (string | undefined)[];
  variables: ReadonlyMap<string, string>;
  /** `$1`, `$2` and so on, inside a function. */
  parameters: readonly string[] | undefined;
  functions: ReadonlyMap<string, { node: FunctionNode; source: string }>;
}

/** These bound the cost of copying, and of a variable that doubles itself. */
export const MAX_NAMES = 100;
const MAX_VALUE_LENGTH = 2000;

export function createScope(cwd: string | undefined): Scope {
  const variables = new Map([['HOME', '~']]);
  return { cwd, previousCwd: undefined, pushedFolders: [], variables, parameters: undefined, functions: new Map() };
}

export function setVariable(scope: Scope, name: string, value: string | undefined): void {
  const isKept = value !== undefined && value.length <= MAX_VALUE_LENGTH && scope.variables.size < MAX_NAMES;
  if (!isKept && !scope.variables.has(name)) return;
  const variables = new Map(scope.variables);
  if (isKept) variables.set(name, value);
  else variables.delete(name);
  scope.variables = variables;
}

export function setParameters(scope: Scope, parameters: string[] | undefined): void {
  scope.parameters = parameters && parameters.join(' ').length <= MAX_VALUE_LENGTH ? parameters : undefined;
}

/** Follows `cd`, `pushd` and `popd`. */
export function changeFolder(scope: Scope, [name, ...words]: string[]): void {
  const target = words.find((word) => !/^(?:-[LPe-]|\/d)$/.test(word)) ?? '~';
  const from = scope.cwd;
  if (name === 'popd') {
    scope.cwd = scope.pushedFolders.at(-1);
    scope.pushedFolders = scope.pushedFolders.slice(0, -1);
  } else {
    scope.cwd = target === '-' ? scope.previousCwd : resolveFolder(target, from);
  }
  if (name === 'pushd') scope.pushedFolders = [...scope.pushedFolders.slice(-MAX_NAMES), from];
  scope.previousCwd = from;
}

/** Forgets what a part of the script changed, because that part may not have run. */
export function forgetChanges(scope: Scope, changed: Scope): void {
  if (changed.cwd !== scope.cwd) scope.cwd = undefined;
  scope.functions = changed.functions;
  scope.variables = commonVariables(scope.variables, changed.variables);
}

export function commonVariables(before: Scope['variables'], after: Scope['variables']): Scope['variables'] {
  return before === after ? before : new Map([...before].filter(([name, value]) => after.get(name) === value));
}
