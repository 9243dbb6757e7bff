import { type Line, readLines } from './lines.ts';
import { findRunnerEnding, isRunnerFailure, type RunnerEnding } from './runner-endings.ts';
import type { AnnouncedCommand } from './types.ts';

/** The commands whose end no runner has reported yet, by the label of their lines. */
type Unjudged = Map<string, AnnouncedCommand[]>;

const KNOWN_TOOL = String.raw`(?:[\w./-]*/)?(?:${[
  'pytest|tox|ruff|mypy|pyright|flake8|black|python3? -m',
  'jest|vitest|mocha|eslint|biome|prettier|tsc|npx|bunx|node --test',
  'rspec|bundle exec|phpunit|ctest|golangci-lint|gotestsum|mvnw?|gradlew?',
  '(?:go|cargo|dotnet|deno|mix|bun|npm|pnpm|yarn|uv|poetry) (?:test|build|vet|check|clippy|fmt|lint|nextest|run|exec)',
].join('|')})`;

/** yarn, bun, mise and `pnpm -r` print a dollar sign; Task and Nx print their own names. */
const MARKED_ECHO = /^(?:\$|task: \[[^\]]+\]|>(?= nx run )) (\S.*)$/;
/** make and just echo a recipe's line bare. `set -x` puts a plus before it, as a diff does. */
const BARE_ECHO = new RegExp(String.raw`^(?:\++ )?((?:[A-Z_]+=\S* )*${KNOWN_TOOL}(?: [\w./"'-].*)?)$`);
/** Banners, messages and hints that start with a tool's name. */
const NOT_A_COMMAND = /^\S+ (?:\S+ )?v?\d+\.\d+|^\S+ (?:is|was|has|not|found|failed|passed|version)\b|: | # | show-/;

/** npm and pnpm name the script on one line, and its command on the next. */
const SCRIPT_HEADER =
  /^> (?:[@\w./-]*@\S* [\w:.-]+(?: \S.*)?|(?:pre|post)?(?:test|lint|build|type|check|format)[\w:.-]*)$/;
const SCRIPT_COMMAND = /^> (\S.*)$/;

/** Hook runners name a step and its verdict on one line. */
const JUDGED_STEPS: { pattern: RegExp; verdict: 'passed' | 'failed' }[] = [
  { pattern: /^(.*[^.])\.{3,}Passed$/, verdict: 'passed' }, // pre-commit, prek
  { pattern: /^(.*[^.])\.{3,}Failed$/, verdict: 'failed' },
  { pattern: new RegExp(String.raw`^(?:\[COMPLETED\]|✔) (${KNOWN_TOOL}(?: [^(]*)?)$`), verdict: 'passed' }, // lint-staged
  { pattern: /^(?:\[FAILED\]|✖) (\S.*) \[(?:FAILED|\d+)\]$/, verdict: 'failed' },
  { pattern: /^(?:✔\uFE0F|✓) +(\S.*) \([\d.]+ seconds\)$/, verdict: 'passed' }, // lefthook
  { pattern: /^(?:🥊|✗) +(\S.*) \([\d.]+ seconds\)$/, verdict: 'failed' },
  { pattern: /^✓ (\S+) +· [\d.]+m?s$/, verdict: 'passed' },
  { pattern: /^✗ (\S+) +· [\d.]+m?s$/, verdict: 'failed' },
  { pattern: /^✅ +Success - Main (.+?)(?: \[[\d.µm]+s\])?$/, verdict: 'passed' }, // act
  { pattern: /^❌ +Failure - Main (.+?)(?: \[[\d.µm]+s\])?$/, verdict: 'failed' },
];

/** Turns most lines away before those patterns run. */
const MAY_BE_JUDGED = /^(?:[[✔✖✓✗✅❌]|🥊)|\.\.\.(?:Passed|Failed)$/;

/** Lists the commands that task runners and hooks say they run, in order. */
export function readAnnouncedCommands(output: string): AnnouncedCommand[] {
  const announced: AnnouncedCommand[] = [];
  const unjudged: Unjudged = new Map();
  let previous: Line | undefined;
  for (const line of readLines(output)) {
    const ending = findRunnerEnding(line);
    if (ending !== undefined) applyEnding(ending, unjudged);
    const command = ending ? undefined : findCommand(line, previous, output);
    previous = line;
    if (command === undefined || repeatsVerdict(command, announced.at(-1))) continue;
    announced.push(command);
    if (command.verdict === undefined) remember(command, line.source, unjudged);
  }
  return announced;
}

/** The line in which a task runner or the shell says that the task failed or could not start. */
export function readRunnerFailure(output: string): string | undefined {
  for (const line of readLines(output)) {
    if (isRunnerFailure(line)) return line.text;
  }
  return undefined;
}

function findCommand(line: Line, previous: Line | undefined, output: string): AnnouncedCommand | undefined {
  const { text, offset } = line;
  for (const { pattern, verdict } of MAY_BE_JUDGED.test(text) ? JUDGED_STEPS : []) {
    const script = pattern.exec(text)?.[1];
    if (script !== undefined) return { script, offset, verdict };
  }
  const script = findMarkedEcho(line, previous) ?? findBareEcho(line, output);
  return script === undefined ? undefined : { script, offset };
}

function findMarkedEcho({ text, source }: Line, previous: Line | undefined): string | undefined {
  const followsHeader = previous?.source === source && SCRIPT_HEADER.test(previous.text);
  return (followsHeader ? SCRIPT_COMMAND : MARKED_ECHO).exec(text)?.[1];
}

/** Help texts and documents show commands too, but indent them. */
function findBareEcho({ text, offset }: Line, output: string): string | undefined {
  const script = BARE_ECHO.exec(text)?.[1];
  if (script === undefined || NOT_A_COMMAND.test(script)) return undefined;
  return /\s/.test(output.charAt(offset)) ? undefined : script;
}

/** lint-staged prints a failure twice. */
function repeatsVerdict(command: AnnouncedCommand, last: AnnouncedCommand | undefined): boolean {
  return command.verdict === 'failed' && last?.verdict === 'failed' && command.script === last.script;
}

function remember(command: AnnouncedCommand, source: string, unjudged: Unjudged): void {
  const commands = unjudged.get(source) ?? [];
  commands.push(command);
  unjudged.set(source, commands);
}

function applyEnding({ verdict, source }: RunnerEnding, unjudged: Unjudged): void {
  for (const concerned of source === undefined ? [...unjudged.keys()] : [source]) {
    const commands = unjudged.get(concerned) ?? [];
    // A runner stops at the first failure. The earlier commands may have passed, or may be the ones that called it.
    for (const command of verdict === 'failed' ? commands.slice(-1) : commands) command.verdict = verdict;
    unjudged.delete(concerned);
  }
}
