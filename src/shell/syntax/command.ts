import type { Assignment, Command } from 'unbash';
import { type Flow, SUCCEED, sequenceOf } from '../flow.ts';
import type { Invocation } from '../types.ts';
import { type Context, canAfford, TERMINAL } from './context.ts';
import { walkNested } from './nested.ts';
import { redirect } from './redirects.ts';
import { changeFolder, setVariable } from './scope.ts';
import { type Expansion, expandValue, expandWord, isUnresolved } from './words.ts';
import { type Launch, unwrap } from './wrappers.ts';

const FOLDER_CHANGERS = new Set(['cd', 'pushd', 'popd', 'Set-Location']);
const VARIABLE_CHANGERS = new Set(['read', 'unset', 'mapfile', 'readarray', 'getopts', 'let']);

/** Reads a simple command: its assignments, words and redirections, and what it does to the shell. */
export function walkCommand(node: Command, context: Context): Flow {
  const expansion: Expansion = { context, substitutions: [] };
  if (!node.name) return walkNameless(node, expansion);

  // These set variables for this command alone, so only their substitutions matter.
  for (const prefix of node.prefix) {
    if (prefix.type === 'Assignment' && prefix.value.type === 'Word') expandValue(prefix.value, expansion);
  }
  const assignments: Flow[] = [];
  const words = [node.name, ...node.args].flatMap((argument) => {
    if (argument.type === 'Word') return expandWord(argument, expansion);
    assignments.push(assign(argument, expansion));
    return argument.text;
  });
  const streams = redirect(node.redirects, expansion);
  const inner = streams === context.streams ? context : { ...context, streams };
  const launch = unwrap({ argv: words, cwd: context.scope.cwd });
  const flow = walkNested(launch, inner) ?? record(launch, node, inner);

  if (words[0] === 'exec' && words.length > 1) return afterSubstitutions(expansion, { type: 'exec', body: flow });
  // A bare `exec` redirects everything that follows it.
  if (words[0] === 'exec') context.streams = { ...streams, redirects: [] };
  return afterSubstitutions(expansion, sequenceOf([...assignments, ...applyBuiltin(launch.argv, context), flow]));
}

export function record({ argv, cwd }: Launch, node: { pos: number; end: number }, context: Context): Flow {
  const { stdout, stderr, redirects, input, isPiped } = context.streams;
  const text = context.source.slice(node.pos, node.end);
  const invocation: Invocation = { argv, text, output: stdout, redirects, requires: [], isPiped };
  if (cwd !== undefined) invocation.cwd = cwd;
  // Every command in a group inherits the group's input.
  if (input !== undefined && canAfford(context, input.length)) invocation.input = input;
  if (stderr !== TERMINAL) invocation.hidesErrors = true;
  // A group's file is emptied once, and its later commands add to it.
  if (redirects.length > 0) {
    context.streams = { ...context.streams, redirects: redirects.map(({ path }) => ({ path, appends: true })) };
  }
  return { type: 'command', position: context.reading.invocations.push(invocation) - 1 };
}

/** Puts a command's substitutions before it, which is when they run. */
export function afterSubstitutions({ substitutions }: Expansion, flow: Flow): Flow {
  return substitutions.length === 0
    ? flow
    : sequenceOf([{ type: 'substitution', body: sequenceOf(substitutions) }, flow]);
}

/** `x=1` succeeds, `x=$(command)` has its command's status, and `> file` empties a file. */
function walkNameless(node: Command, expansion: Expansion): Flow {
  const { context, substitutions } = expansion;
  const assignments = node.prefix.flatMap((part) => (part.type === 'Assignment' ? [assign(part, expansion)] : []));
  if (node.redirects.length > 0) {
    const streams = redirect(node.redirects, expansion);
    const flow = record({ argv: [':'], cwd: context.scope.cwd }, node, { ...context, streams });
    return afterSubstitutions(expansion, sequenceOf([...assignments, flow]));
  }
  const last = substitutions.pop() ?? SUCCEED;
  return afterSubstitutions(expansion, sequenceOf([...assignments, last]));
}

function assign({ name, value, append, index }: Assignment, expansion: Expansion): Flow {
  const texts = (value.type === 'Word' ? [value] : value.elements).map((word) => expandValue(word, expansion));
  const text = value.type === 'Word' && !append && !index ? texts[0] : undefined;
  setVariable(expansion.context.scope, name, text === undefined || isUnresolved(text) ? undefined : text);
  const mayBeStatus = text !== undefined && /^(?:\d+$|\$[^(])/.test(text);
  return mayBeStatus ? { type: 'assign', name, value: text } : { type: 'assign', name };
}

/** Follows what a builtin does to the folder and the variables. */
function applyBuiltin(argv: string[], { scope }: Context): Flow[] {
  const [command = '', ...words] = argv;
  if (FOLDER_CHANGERS.has(command)) changeFolder(scope, argv);
  if (command === 'shift') scope.parameters = scope.parameters?.slice(Number(words[0] ?? 1));
  if (!VARIABLE_CHANGERS.has(command)) return [];
  const names = words.flatMap((word) => /^[A-Za-z_]\w*/.exec(word) ?? []);
  for (const name of names) setVariable(scope, name, undefined);
  return names.map((name) => ({ type: 'assign', name }));
}
