import { type Command, type CompoundList, parse } from 'unbash';
import { bodyOf, commandsIn, descendants, type Node, wordsOfCommand, writesFile } from './tree.ts';

/** A parsed script, with the facts that hold for the whole of it. An option counts if it is set anywhere. */
export interface Script {
  source: string;
  body: CompoundList;
  functions: Map<string, Node>;
  /** The source without each `echo` and `printf` that it never reads back, which leaves what the script acts on. */
  actions: string;
  /** Each `echo` and `printf` into a file that the script never reads back. */
  recordings: Set<Node>;
  mayExitOnError: boolean;
  mayUsePipefail: boolean;
  mayTrace: boolean;
}

const ERREXIT = /\bset\s(?:[^\n;|&]*\s)?-[a-zA-Z]*e|\berrexit\b/;
const XTRACE = /\bset\s(?:[^\n;|&]*\s)?-[a-zA-Z]*x|\bxtrace\b/;

/** Returns nothing for text that is not valid Bash. */
export function readScript(source: string): Script | undefined {
  const parsed = parse(source);
  if (parsed.errors?.length) return undefined;
  const body = bodyOf(parsed);
  const definitions = descendants(body).filter((node) => node.type === 'Function');
  const commands = commandsIn(body);
  const recordings = findRecordings(source, commands);
  return {
    source,
    body,
    functions: new Map(definitions.map((definition) => [definition.name.value, definition.body])),
    actions: blankOut(
      source,
      commands.filter((command) => isPrinting(command) || recordings.has(command)),
    ),
    recordings,
    mayExitOnError: ERREXIT.test(source),
    mayUsePipefail: source.includes('pipefail'),
    mayTrace: XTRACE.test(source),
  };
}

export function isPrinting(node: Node): boolean {
  return node.type === 'Command' && printsArguments(node) && !writesFile(node);
}

/** The commands that print into a file which the script at most shows, as in `echo $? > rc; cat rc`. */
function findRecordings(source: string, commands: Command[]): Set<Node> {
  const harmless = commands.filter((command) => printsArguments(command) || command.name?.value === 'cat');
  const mentioned = new Set(namesIn(blankOut(source, harmless)));
  const isReadBack = ({ redirects }: Command): boolean =>
    redirects.some(
      (redirect) =>
        redirect.type === 'Redirect' &&
        redirect.operator !== '>&' &&
        mentioned.has(namesIn(redirect.target?.value ?? '').at(-1) ?? ''),
    );
  return new Set(commands.filter((command) => printsArguments(command) && writesFile(command) && !isReadBack(command)));
}

function namesIn(text: string): string[] {
  return text.match(/[\w.-]+/g) ?? [];
}

function printsArguments(command: Command): boolean {
  const [name, option] = wordsOfCommand(command);
  return name === 'echo' || (name === 'printf' && option !== '-v');
}

function blankOut(source: string, commands: Command[]): string {
  let kept = '';
  for (const { pos, end } of commands) {
    kept += source.slice(kept.length, pos) + ' '.repeat(end - pos);
  }
  return kept + source.slice(kept.length);
}
