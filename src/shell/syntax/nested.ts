import { DEFAULT_OPTIONS, type Flow, optionsAfterSet, sequenceOf } from '../flow.ts';
import { programName } from '../paths.ts';
import { type Context, canAfford } from './context.ts';
import { createScope, setParameters } from './scope.ts';
import { walkSource } from './source.ts';
import type { Launch } from './wrappers.ts';

const SHELLS = new Set(['bash', 'sh', 'zsh', 'dash', 'ash', 'ksh']);
/** Not Bash, but their plain commands, `&&` and `;` read the same. */
const WINDOWS_SHELLS = new Set(['powershell', 'pwsh', 'cmd']);

/** Reads the script behind a function call, `eval` or a shell. Returns nothing for any other command. */
export function walkNested({ argv, cwd }: Launch, context: Context): Flow | undefined {
  const [first = ''] = argv;
  if (context.scope.functions.has(first)) return walkCall(argv, context);
  if (first === 'eval') return walkEval(argv.slice(1).join(' '), context);

  const nested = scriptOfShell(argv, context.streams.input);
  if (!nested || nested.script.startsWith('$') || !canAfford(context, nested.script.length)) return undefined;
  const scope = createScope(cwd);
  setParameters(scope, nested.parameters);
  const streams = { ...context.streams, input: undefined };
  const options: Flow = { type: 'options', options: optionsAfterSet(nested.flags, DEFAULT_OPTIONS) };
  return { type: 'shell', body: sequenceOf([options, walkSource(nested.script, { ...context, scope, streams })]) };
}

function walkCall([name = '', ...parameters]: string[], context: Context): Flow | undefined {
  const { scope } = context;
  const definition = scope.functions.get(name);
  if (!definition || !canAfford(context, definition.node.end - definition.node.pos + parameters.length))
    return undefined;
  const { parameters: outerParameters, functions } = scope;
  // Hiding the function from itself reads a recursive call as a plain command.
  scope.functions = new Map([...functions].filter(([other]) => other !== name));
  setParameters(scope, parameters);
  const body = context.reading.walk(definition.node.body, { ...context, source: definition.source });
  Object.assign(scope, { parameters: outerParameters, functions });
  return { type: 'call', body };
}

function walkEval(script: string, context: Context): Flow | undefined {
  // `eval "$(tool init)"` runs text that only the tool knows.
  if (/^[$`]/.test(script) || !canAfford(context, script.length)) return undefined;
  return { type: 'call', body: walkSource(script, { ...context }) };
}

interface NestedScript {
  script: string;
  flags: string[];
  parameters?: string[];
}

function scriptOfShell(argv: string[], input: string | undefined): NestedScript | undefined {
  const name = programName(argv[0]);
  if (WINDOWS_SHELLS.has(name)) {
    const flag = argv.findIndex((word) => /^(?:-command|[-/]c)$/i.test(word));
    return flag < 0 ? undefined : { script: argv.slice(flag + 1).join(' '), flags: [] };
  }
  if (!SHELLS.has(name)) return undefined;

  const operand = argv.findIndex((word, index) => index > 0 && !isShellOption(word, argv[index - 1] ?? ''));
  const flags = argv.slice(1, operand < 0 ? undefined : operand);
  const letters = flags.filter((flag) => /^-\w+$/.test(flag)).join('');
  if (letters.includes('n')) return undefined;
  const script = argv[operand];
  if (script === undefined) return input === undefined ? undefined : { script: input, flags };
  return letters.includes('c') ? { script, flags, parameters: argv.slice(operand + 2) } : undefined;
}

function isShellOption(word: string, previous: string): boolean {
  return /^[-+][\w-]*$/.test(word) || /^[-+][a-z]*o$/i.test(previous);
}
