import type { AndOr, Command, CompoundList, ParsedScript, PipelineNode, Statement, Word, WordPart } from 'unbash';
import { unwrap } from '../syntax/wrappers.ts';

export type Node = Statement | CompoundList | AndOr | PipelineNode;

export interface Span {
  pos: number;
  end: number;
}

export function textOf({ pos, end }: Span, source: string): string {
  return source.slice(pos, end);
}

/** The node and everything in it, apart from what stands inside words. */
export function descendants(node: Node): Node[] {
  return [node, ...children(node).flatMap(descendants)];
}

export function commandsIn(node: Node): Command[] {
  return descendants(node).filter((inner) => inner.type === 'Command');
}

export function bodyOf({ pos, end, commands }: ParsedScript): CompoundList {
  return { type: 'CompoundList', pos, end, commands };
}

/** Unquoted, with expansions left as they are written. */
export function wordsOfCommand({ name, args }: Command): string[] {
  if (!name) return [];
  return [name.value, ...args.map((argument) => (argument.type === 'Word' ? argument.value : argument.text))];
}

export function argvOf(command: Command): string[] {
  return unwrap({ argv: wordsOfCommand(command), cwd: undefined }).argv;
}

export interface Substitution {
  script: ParsedScript;
  text: string;
}

/** The substitution that gives a bare assignment its status: the last one. */
export function assignedSubstitution(command: Command): Substitution | undefined {
  if (command.name) return undefined;
  const words = command.prefix.flatMap((item) => (item.type === 'Assignment' ? wordsOfValue(item.value) : []));
  return lastSubstitution(words);
}

export function lastSubstitution(words: readonly Word[]): Substitution | undefined {
  const parts = words.flatMap((word) => word.parts ?? []).flatMap(withoutQuotes);
  const last = parts.findLast((part) => part.type === 'CommandExpansion');
  return last?.script && { script: last.script, text: last.text };
}

export function silencesErrors(node: Node): boolean {
  if (node.type !== 'Command' && node.type !== 'Redirected') return false;
  const discarded = new Set<string>();
  for (const redirect of node.redirects) {
    if (redirect.type !== 'Redirect') continue;
    const target = redirect.target?.value ?? '';
    const isDiscarded = target === '/dev/null' || (redirect.operator === '>&' && discarded.has(target));
    if (!isDiscarded || redirect.operator === '<') continue;
    if (redirect.operator.startsWith('&')) return true;
    discarded.add(redirect.descriptor?.type === 'FileDescriptor' ? String(redirect.descriptor.value) : '1');
  }
  return discarded.has('2');
}

export function writesFile({ redirects }: Command): boolean {
  return redirects.some(
    (redirect) =>
      redirect.type === 'Redirect' && />[>|]?$/.test(redirect.operator) && !redirect.target?.value.startsWith('/dev/'),
  );
}

function children(node: Node): readonly Node[] {
  switch (node.type) {
    case 'Statement':
    case 'Redirected':
      return [node.command];
    case 'CompoundList':
    case 'AndOr':
    case 'Pipeline':
      return node.commands;
    case 'If':
      return [...[node, ...node.elif].flatMap((arm) => [arm.clause, arm.then]), ...(node.else ? [node.else] : [])];
    case 'While':
      return [node.clause, node.body];
    case 'Case':
      return node.items.map((item) => item.body);
    case 'Command':
    case 'TestCommand':
    case 'ArithmeticCommand':
      return [];
    default:
      return [node.body];
  }
}

function wordsOfValue(value: Word | { type: 'ArrayValue'; elements: readonly Word[] }): readonly Word[] {
  return value.type === 'Word' ? [value] : value.elements;
}

function withoutQuotes(part: WordPart): readonly WordPart[] {
  return part.type === 'DoubleQuoted' ? part.parts : [part];
}
