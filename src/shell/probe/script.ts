import { type CompoundList, parse } from 'unbash';
import { bodyOf, commandsIn, descendants, type Node, wordsOfCommand, writesFile } from './tree.ts';

/** A parsed script, with the facts that hold for the whole of it. An option counts if it is set anywhere. */
export interface Script {
  source: string;
  body: CompoundList;
  functions: Map<string, Node>;
  /** The source with every `echo` and `printf` blanked out, which leaves what the script acts on. */
  actions: string;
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
  return {
    source,
    body,
    functions: new Map(definitions.map((definition) => [definition.name.value, definition.body])),
    actions: withoutPrinting(source, body),
    mayExitOnError: ERREXIT.test(source),
    mayUsePipefail: source.includes('pipefail'),
    mayTrace: XTRACE.test(source),
  };
}

export function isPrinting(node: Node): boolean {
  if (node.type !== 'Command' || writesFile(node)) return false;
  const [name, option] = wordsOfCommand(node);
  return name === 'echo' || (name === 'printf' && option !== '-v');
}

function withoutPrinting(source: string, body: CompoundList): string {
  let kept = '';
  for (const { pos, end } of commandsIn(body).filter(isPrinting)) {
    kept += source.slice(kept.length, pos) + ' '.repeat(end - pos);
  }
  return kept + source.slice(kept.length);
}
