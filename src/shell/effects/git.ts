import { firstOperand, hasOption, readArguments, wordsOf } from '../arguments.ts';
import type { FileEffect } from '../types.ts';
import { patchEffects } from './patches.ts';
import { each, readMove } from './utilities.ts';

const ANY_FILE: FileEffect[] = [{ action: 'checkout' }];
const GLOBAL_VALUED = wordsOf('-C -c --git-dir --work-tree');
const VALUED = wordsOf('-m --message -b -B -c -C --orphan --create -s --source');

/** The changes that git and gh make to the working tree. */
export function gitEffects(name: 'git' | 'gh', argv: string[], input: string | undefined): FileEffect[] {
  if (name === 'gh') return argv[0] === 'pr' && argv[1] === 'checkout' ? ANY_FILE : [];
  const [command, ...words] = argv.slice(firstOperand(argv, 0, GLOBAL_VALUED));
  const parsed = readArguments(words, VALUED);
  if (hasOption(parsed, '--dry-run', '--help', '-h')) return [];
  switch (command) {
    case 'checkout':
    case 'switch':
      return checkoutEffects(words);
    case 'restore': {
      const isIndexOnly = hasOption(parsed, '--staged', '-S') && !hasOption(parsed, '--worktree', '-W');
      return isIndexOnly ? [] : each('checkout', parsed.operands);
    }
    case 'stash':
      return stashEffects(parsed.operands);
    case 'reset':
      return hasOption(parsed, '--hard', '--merge', '--keep') ? ANY_FILE : [];
    case 'merge':
    case 'rebase':
    case 'pull':
    case 'cherry-pick':
    case 'revert':
    case 'am':
      return hasOption(parsed, '--quit', '--show-current-patch') ? [] : ANY_FILE;
    case 'apply':
      return hasOption(parsed, '--check', '--stat', '--numstat', '--cached') ? [] : patchEffects(input);
    case 'rm':
      return hasOption(parsed, '--cached', '-n') ? [] : each('delete', parsed.operands);
    case 'mv':
      return hasOption(parsed, '-n') ? [] : readMove(words);
    default:
      return [];
  }
}

function checkoutEffects(words: string[]): FileEffect[] {
  const separator = words.indexOf('--');
  if (separator >= 0) return each('checkout', words.slice(separator + 1));
  const parsed = readArguments(words, VALUED);
  const { operands } = parsed;
  // A new branch starts from the files as they are, unless it is given a starting point.
  const createsBranch = hasOption(parsed, '-b', '-B', '-c', '-C', '--create', '--orphan');
  if (operands.length === 0 || (createsBranch && operands[0] === 'HEAD')) return [];
  const paths = createsBranch ? [] : operands.filter((word, index) => index > 0 || /(?:^\.|\.[a-z]+)$/.test(word));
  return paths.length > 0 ? each('checkout', paths) : ANY_FILE;
}

function stashEffects([action = 'push', ...paths]: string[]): FileEffect[] {
  if (['list', 'show', 'drop', 'clear', 'create', 'store'].includes(action)) return [];
  return action === 'push' && paths.length > 0 ? each('checkout', paths) : ANY_FILE;
}
