import type { CheckCommand } from '../types.ts';
import { interpretedCommand } from './scripts.ts';
import { readSelection, type Syntax } from './selection.ts';
import { TOOLS, type ToolEntry } from './tools.ts';
import { firstOperand, hasOption, programName, setOf } from './words.ts';

interface Tool extends Syntax {
  entry: ToolEntry;
  needs: Set<string>;
  unless: Set<string>;
}

const TOOLS_BY_KEY = new Map(Object.entries(TOOLS).map(([key, entry]) => [key, compile(entry)]));
const PROGRAMS = new Set(Object.keys(TOOLS).map((key) => key.split(' ')[0]));
const COMPOSE_VALUED = setOf('-f --file -p --project-name --profile --env-file');

export function isToolProgram(word: string | undefined): boolean {
  return PROGRAMS.has(programName(word));
}

/** The checks of a tool that is called by its own name. */
export function toolChecks(argv: string[]): CheckCommand | undefined {
  const name = programName(argv[0]);
  if (!PROGRAMS.has(name)) return undefined;
  if (isScriptsOwnOption(argv)) return undefined;
  const rest = subcommandFirst(name, argv.slice(1));
  for (const length of [2, 1, 0]) {
    const tool = rest.length >= length ? TOOLS_BY_KEY.get([name, ...rest.slice(0, length)].join(' ')) : undefined;
    if (tool) return checksOfTool(name, tool, rest.slice(length));
  }
  return undefined;
}

function checksOfTool(name: string, tool: Tool, words: string[]): CheckCommand | undefined {
  if (hasOption(words, tool.unless) || (tool.needs.size > 0 && !hasOption(words, tool.needs))) return undefined;
  const { kinds, isUmbrella } = tool.entry;
  const emitsNothing = words.some((word) => /^--noemit$/i.test(word));
  const selection = readSelection(words, tool);
  return {
    kinds: emitsNothing ? ['typecheck'] : [...kinds],
    tool: tool.entry.tool ?? name,
    ...(isUmbrella && { isUmbrella }),
    ...selection,
    // The configuration at the root describes the whole project.
    targets: selection.targets.filter((target) => !/^(?:\.\/)?tsconfig[\w.-]*\.json$|^[\w.-]+\.sln$/.test(target)),
  };
}

/** In `node cli.js --test` the option is the script's. */
function isScriptsOwnOption(argv: string[]): boolean {
  return argv.includes('--test') && (interpretedCommand(argv)?.includes('--test') ?? false);
}

/** Most tools take their subcommand first. These allow something before it. */
function subcommandFirst(name: string, words: string[]): string[] {
  if (name === 'cargo')
    return words.slice(
      Math.max(
        0,
        words.findIndex((word) => !/^[-+]/.test(word)),
      ),
    );
  if (name === 'docker' && words[0] === 'compose')
    return words.toSpliced(1, firstOperand(words, 1, COMPOSE_VALUED) - 1);
  if (name !== 'xcodebuild') return words;
  const spaced = words.flatMap((word) => word.split(/(?<=^-only-testing):/));
  return words.includes('test') ? ['test', ...spaced] : spaced;
}

function compile(entry: ToolEntry): Tool {
  const { filters = '', scopes = '', valued = '', needs = '', unless = '', operands = 'targets' } = entry;
  return {
    entry,
    filters: setOf(filters),
    scopes: setOf(scopes),
    valued: setOf(valued),
    needs: setOf(needs),
    unless: setOf(unless),
    operands,
  };
}
