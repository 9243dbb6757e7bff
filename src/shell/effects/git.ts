import { type Arguments, firstOperand, hasOption, readArguments, wordsOf } from '../arguments.ts';
import type { FileEffect } from '../types.ts';
import { patchEffects } from './patches.ts';
import { each, readMove } from './utilities.ts';

const ANY_FILE: FileEffect[] = [{ action: 'checkout' }];
const GLOBAL_VALUED = wordsOf('-C -c --git-dir --work-tree');
const VALUED = wordsOf('-m --message -b -B -c -C --orphan --create -s --source');

type Reader = (parsed: Arguments, words: string[], input: string | undefined) => FileEffect[];

const integrates: Reader = (parsed) => (hasOption(parsed, '--quit', '--show-current-patch') ? [] : ANY_FILE);

const READERS = new Map<string | undefined, Reader>([
  ['checkout', checkoutEffects],
  ['switch', checkoutEffects],
  ['restore', restoreEffects],
  ['stash', stashEffects],
  ['reset', (parsed) => (hasOption(parsed, '--hard', '--merge', '--keep') ? ANY_FILE : [])],
  [
    'apply',
    (parsed, _, input) => (hasOption(parsed, '--check', '--stat', '--numstat', '--cached') ? [] : patchEffects(input)),
  ],
  ['rm', (parsed) => (hasOption(parsed, '--cached', '-n') ? [] : each('delete', parsed.operands))],
  ['mv', (parsed, words) => (hasOption(parsed, '-n') ? [] : readMove(words))],
  ...wordsOf('merge rebase pull cherry-pick revert am').map((command) => [command, integrates] as const),
]);

/** The changes that git and gh make to the working tree. */
export function gitEffects(name: 'git' | 'gh', argv: string[], input: string | undefined): FileEffect[] {
  if (name === 'gh') return argv[0] === 'pr' && argv[1] === 'checkout' ? ANY_FILE : [];
  const [command, ...words] = argv.slice(firstOperand(argv, 0, GLOBAL_VALUED));
  const reader = READERS.get(command);
  if (!reader) return [];
  const parsed = readArguments(words, VALUED);
  return hasOption(parsed, '--dry-run', '--help', '-h') ? [] : reader(parsed, words, input);
}

function restoreEffects(parsed: Arguments): FileEffect[] {
  const isIndexOnly = hasOption(parsed, '--staged', '-S') && !hasOption(parsed, '--worktree', '-W');
  return isIndexOnly ? [] : each('checkout', parsed.operands);
}

function checkoutEffects(parsed: Arguments, words: string[]): FileEffect[] {
  const separator = words.indexOf('--');
  if (separator >= 0) return each('checkout', words.slice(separator + 1));
  const { operands } = parsed;
  // A new branch starts from the files as they are, unless it is given a starting point.
  const createsBranch = hasOption(parsed, '-b', '-B', '-c', '-C', '--create', '--orphan');
  if (operands.length === 0 || (createsBranch && operands[0] === 'HEAD')) return [];
  const paths = createsBranch ? [] : operands.filter((word, index) => index > 0 || /(?:^\.|\.[a-z]+)$/.test(word));
  return paths.length > 0 ? each('checkout', paths) : ANY_FILE;
}

function stashEffects({ operands: [action = 'push', ...paths] }: Arguments): FileEffect[] {
  if (['list', 'show', 'drop', 'clear', 'create', 'store'].includes(action)) return [];
  return action === 'push' && paths.length > 0 ? each('checkout', paths) : ANY_FILE;
}
