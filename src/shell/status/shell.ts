import { DEFAULT_OPTIONS, optionsAfterSet, type ShellOptions } from '../flow.ts';

/** A shell's state, with each status reduced to whether it is zero. */
export interface Shell {
  /** `$?` */
  passed: boolean;
  /** The first entries of `PIPESTATUS`. */
  stages: boolean[];
  /** Variables that hold a status. */
  saved: Record<string, boolean>;
  options: ShellOptions;
  /** Why it runs no more commands. `kill` ends its parents too. */
  halt?: 'exit' | 'return' | 'kill' | undefined;
  /** The shell to which a subshell returns. */
  parent?: Shell | undefined;
  /** While a pipeline runs, the results of its stages so far. */
  pipeline?: { stages: boolean[]; allPassed: boolean; lastPassed: boolean } | undefined;
}

export const NEW_SHELL: Shell = { passed: true, stages: [], saved: {}, options: DEFAULT_OPTIONS };

/** Each saved status can double the number of states. */
const MAX_SAVED = 4;

/** Whether a word such as `$?`, `$rc` or `${PIPESTATUS[0]}` is zero, if that is known. */
export function isZero(word: string, shell: Shell): boolean | undefined {
  if (/^\d+$/.test(word)) return Number(word) === 0;
  const [, name = '', index] = /^\$\{?(\?|\w+)(?:\[(\d+)\])?\}?$/.exec(word) ?? [];
  if (name === '?') return shell.passed;
  if (name === 'PIPESTATUS') return shell.stages[Number(index ?? 0)];
  // The spelling of zsh, which counts from one.
  if (name === 'pipestatus') return shell.stages[Number(index) - 1];
  return index === undefined ? shell.saved[`$${name}`] : undefined;
}

export function withVariable(shell: Shell, name: string, value: string | undefined): Shell {
  const { [`$${name}`]: previous, ...saved } = shell.saved;
  const zero = value === undefined ? undefined : isZero(value, shell);
  if (zero === undefined && previous === undefined) return shell;
  if (zero !== undefined && Object.keys(saved).length < MAX_SAVED) saved[`$${name}`] = zero;
  return { ...shell, saved };
}

/** The result that a command must have in this state, if its words decide it. */
export function fixedResult(argv: string[], shell: Shell): boolean | undefined {
  switch (argv[0]) {
    case 'false':
      return false;
    case 'exit':
    case 'return':
      return isZero(argv[1] ?? '$?', shell);
    case 'test':
      return compareWithZero(argv.slice(1), shell);
    case '[':
    case '[[':
      return compareWithZero(argv.slice(1, -1), shell);
    default:
      return undefined;
  }
}

export function afterCommand(argv: string[], shell: Shell, passed: boolean): Shell {
  const [name] = argv;
  const after = withStatus(shell, passed);
  if (name === 'exit' || name === 'return') after.halt = name;
  if (name === 'set') after.options = optionsAfterSet(argv, shell.options);
  return after;
}

export function withStatus(shell: Shell, passed: boolean): Shell {
  return { ...shell, passed, stages: [passed] };
}

function compareWithZero([left = '', operator = '', right, extra]: string[], shell: Shell): boolean | undefined {
  const zero = right === '0' && extra === undefined ? isZero(left, shell) : undefined;
  if (zero === undefined) return undefined;
  if (['-eq', '=', '=='].includes(operator)) return zero;
  return ['-ne', '!=', '-gt'].includes(operator) ? !zero : undefined;
}
