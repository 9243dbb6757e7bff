import { type Line, readLines } from './lines.ts';
import { findRunnerEnding, findRunnerFailure, type RunnerEnding } from './runner-endings.ts';
import type { AnnouncedCommand } from './types.ts';

interface Announcement extends AnnouncedCommand {
  source: string;
}

const KNOWN_TOOL =
  /(?:\S*\/)?(?:pytest|ruff|mypy|pyright|flake8|black|tox|jest|vitest|mocha|eslint|biome|prettier|tsc|rspec|phpunit|ctest|golangci-lint|gotestsum|mvnw?|gradlew?|(?:go|cargo|dotnet|deno|mix|bun|npm|pnpm|yarn|uv|poetry) (?:test|build|vet|check|clippy|fmt|lint|nextest|run|exec)|npx|bunx|python3? -m|node --test|bundle exec)/
    .source;

/** In each, the group is the command. */
const ECHOES = [
  /^\$ (\S.*)$/, // yarn, bun, mise, pnpm -r
  /^task: \[[^\]]+\] (\S.*)$/,
  /^> nx run (\S+)/,
  // make and just echo a recipe's line bare, and `set -x` puts a plus before it, as a diff does.
  new RegExp(String.raw`^(?:\++ )?((?:[A-Z_]+=\S* )*${KNOWN_TOOL}(?: [\w./"'-][^:]*| [\w./"'-].*::.*)?)$`),
];
/** Lines of a tool's own output that start with its name. */
const TOOL_BANNER = /^(?:\S+(?: \S+)? v?\d+\.\d+|rspec \S+ # )|^\S+ (?:is|was|has|not|found|failed|passed|version)\b/;

/** npm and pnpm name the script on one line, and its command on the next. */
const SCRIPT_HEADER =
  /^> (?:[@\w./-]*@\S* [\w:.-]+(?: \S.*)?|(?:pre|post)?(?:test|lint|build|type|check|format)[\w:.-]*)$/;
const SCRIPT_COMMAND = /^> (\S.*)$/;

/** Hook runners name a step and its verdict on one line. */
const JUDGED_STEPS: { pattern: RegExp; verdict: 'passed' | 'failed' }[] = [
  { pattern: /^([^.]+(?:\.[^.]+)*)\.{3,}Passed$/, verdict: 'passed' }, // pre-commit, prek
  { pattern: /^([^.]+(?:\.[^.]+)*)\.{3,}Failed$/, verdict: 'failed' },
  { pattern: new RegExp(String.raw`^(?:\[COMPLETED\]|✔) (${KNOWN_TOOL}(?: [^(]*)?)$`), verdict: 'passed' }, // lint-staged
  { pattern: /^(?:\[FAILED\]|✖) (\S.*) \[(?:FAILED|\d+)\]$/, verdict: 'failed' },
  { pattern: /^(?:✔\uFE0F|✓) +(\S.*) \([\d.]+ seconds\)$/, verdict: 'passed' }, // lefthook
  { pattern: /^(?:🥊|✗) +(\S.*) \([\d.]+ seconds\)$/, verdict: 'failed' },
  { pattern: /^✅ +Success - Main (.+?)(?: \[[\d.µm]+s\])?$/, verdict: 'passed' }, // act
  { pattern: /^❌ +Failure - Main (.+?)(?: \[[\d.µm]+s\])?$/, verdict: 'failed' },
];

/** Lists the commands that task runners and hooks say they run, in order. */
export function readAnnouncedCommands(output: string): AnnouncedCommand[] {
  const announced: Announcement[] = [];
  const lastLines = new Map<string, string>();
  let unjudged: Announcement[] = [];
  for (const line of readLines(output)) {
    const ending = findRunnerEnding(line);
    if (ending !== undefined) unjudged = applyEnding(unjudged, ending);
    const command = ending ? undefined : findCommand(line, lastLines.get(line.source) ?? '');
    lastLines.set(line.source, line.text);
    if (command === undefined) continue;
    announced.push(command);
    if (command.verdict === undefined) unjudged = [...unjudged.slice(-MAX_UNJUDGED), command];
  }
  return announced.map(({ source: _, ...command }) => command);
}

/** The line in which a task runner or the shell says that the task failed or could not start. */
export function readRunnerFailure(output: string): string | undefined {
  for (const line of readLines(output)) {
    if (findRunnerFailure(line)) return line.text;
  }
  return undefined;
}

const MAX_UNJUDGED = 200;

function findCommand({ text, offset, source }: Line, previousText: string): Announcement | undefined {
  for (const { pattern, verdict } of JUDGED_STEPS) {
    const script = pattern.exec(text)?.[1];
    if (script !== undefined) return { script, offset, source, verdict };
  }
  const patterns = SCRIPT_HEADER.test(previousText) ? [SCRIPT_COMMAND] : ECHOES;
  for (const pattern of patterns) {
    const script = pattern.exec(text)?.[1];
    if (script !== undefined && !TOOL_BANNER.test(script)) return { script, offset, source };
  }
  return undefined;
}

/** Judges the commands that the ending speaks of, and returns the others. */
function applyEnding(unjudged: Announcement[], { verdict, source }: RunnerEnding): Announcement[] {
  const concerned = unjudged.filter((command) => source === undefined || command.source === source);
  // A runner stops at the first failure. The earlier commands may have passed, or may be the ones that called it.
  for (const command of verdict === 'failed' ? concerned.slice(-1) : concerned) command.verdict = verdict;
  return unjudged.filter((command) => source !== undefined && command.source !== source);
}
