import { hasOption, readArguments } from '../arguments.ts';
import { parseScript } from '../parse.ts';
import { mayStarveProbes } from './limits.ts';
import type { Script } from './script.ts';
import { commandsIn, wordsOfCommand } from './tree.ts';

type Hazard = (words: string[], script: Script) => boolean;

const REVEALING_TEXT: [pattern: RegExp, reason: string][] = [
  // Variables that show the script's text, or send its trace past a redirection of stderr.
  ...['BASH_COMMAND', 'BASH_EXECUTION_STRING', 'BASH_XTRACEFD', 'PS4'].map((name): [RegExp, string] => [
    new RegExp(String.raw`\b${name}\b`),
    `it uses \`${name}\``,
  ]),
  // A probe rebuilds the statuses from this variable.
  [/\bPIPESTATUS=|\bunset\b.*\bPIPESTATUS\b/, 'it changes `PIPESTATUS`'],
  // A list of the variables whose names start like that of the probes' own.
  [/\$\{!_\w*[*@]/, 'it lists variables'],
  // It would escape the start of a probe.
  [/\\$/, 'it ends in a backslash'],
];

/** Builtins with which a script would show its probes, run code on their account, or break them. */
const HAZARDS = new Map<string, Hazard>([
  ['set', (words) => words.length === 0 || turnsOnEcho(words)],
  ['shopt', (words) => words.some((word) => ['verbose', 'expand_aliases', 'extdebug'].includes(word))],
  ['trap', (words) => words.slice(1).some((word) => /^(?:DEBUG|(?:SIG)?CHLD)$/i.test(word))],
  ['declare', listsDefinitions],
  ['typeset', listsDefinitions],
  ['export', (words) => hasOption(readArguments(words), '-f')],
  ['type', namesFunction],
  ['command', (words, script) => words.includes('-V') && namesFunction(words, script)],
  ['compgen', () => true],
  ['enable', () => true],
  ['ulimit', mayStarveProbes],
]);

/** Why probes anywhere in the script could change what it does. Returns nothing if they could not. */
export function findHazard(script: Script): string | undefined {
  const revealing = REVEALING_TEXT.find(([pattern]) => pattern.test(script.source));
  if (revealing) return revealing[1];
  if (script.functions.has('builtin')) return 'it redefines `builtin`';
  if (usesExtendedGlobUnasked(script)) return 'it uses an extended glob without `extglob`';
  // The first list sees into `eval` and substitutions, and the second into functions that only a trap calls.
  const commands = [
    ...parseScript(script.source).map((invocation) => invocation.argv),
    ...commandsIn(script.body).map(wordsOfCommand),
  ];
  const hazard = commands.find(([name = '', ...words]) => HAZARDS.get(name)?.(words, script));
  return hazard && `it uses \`${hazard[0]}\``;
}

/** The probes for zsh are simpler, and keep neither these variables nor every option's effect. */
export function findZshHazard({ source }: Script): string | undefined {
  const word = /\bpipestatus\b|\$_\b|\$status\b|\b(?:(?:un)?setopt|emulate|trap)\b/.exec(source)?.[0];
  return word && `it uses \`${word}\``;
}

/** `-v` prints the script, `-H` rewrites it, and `-r` forbids the redirections in a probe. */
function turnsOnEcho(words: string[]): boolean {
  const options = words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
  return options.some((word) => /^(?:-[a-zA-Z]*[vHr]|verbose$|history$|\$)/.test(word));
}

function listsDefinitions(words: string[]): boolean {
  const given = readArguments(words);
  return given.operands.length === 0 || hasOption(given, '-f');
}

function namesFunction(words: string[], { functions }: Script): boolean {
  return words.some((word) => functions.has(word) || (functions.size > 0 && word.includes('$')));
}

/** Bash calls that a syntax error, and quotes the line. */
function usesExtendedGlobUnasked({ source, body }: Script): boolean {
  if (/\bextglob\b.*\n/.test(source)) return false;
  const words = commandsIn(body).flatMap((command) => command.args);
  return words.some((word) => word.type === 'Word' && word.parts?.some((part) => part.type === 'ExtendedGlob'));
}
