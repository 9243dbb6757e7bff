import { childrenOf, type Flow, positionsOf, SUCCEED } from '../flow.ts';
import { printedText } from '../printed.ts';
import type { Invocation } from '../types.ts';

/** What the output shows of one `echo` or `printf`. */
export interface Marker {
  ran?: boolean;
  /** The statuses that it printed, by the word that stands for each. */
  printed?: { word: string; zero: boolean }[];
}

/** One line that the script prints, with the commands that print it. */
interface Template {
  /** The literal text around the variables. */
  pieces: string[];
  printers: { position: number; variables: string[] }[];
}

const VARIABLE = /\$(?:\?|[A-Za-z_]\w*|\{(?:\?|\w+(?:\[\d\])?)\})/g;
/** Text that the shell may still have changed: expansions, globs and escapes. */
const NOT_LITERAL = /[$`\\*?~{]/;
/** Lines that tools print too, so that one in the output need not be the script's. */
const COMMON_LINE = /^(?:\W*|ok|pass(?:ed)?|fail(?:ed|ure)?|done\.?|success|error|true|false|yes|no|BUILD \w+)$/i;

/** Each template costs a pass over the output. */
const MAX_TEMPLATES = 40;
const MAX_LINE = 200;
const MAX_STATUS = 255;

/** Finds the script's own messages in its output. `isWhole` says whether a missing one was never printed. */
export function readMarkers(invocations: Invocation[], output: string, isWhole: boolean): Map<number, Marker> {
  const markers = new Map<number, Marker>();
  const templates = templatesOf(invocations);
  if (templates.length === 0) return markers;
  const lines = output
    .trimEnd()
    .split('\n')
    .map((line) => line.trim());
  const lastSpeaker = invocations.findLastIndex((invocation) => maySpeak(invocation));

  for (const template of templates) {
    const { pieces, printers } = template;
    const isMissing = pieces.flatMap(asciiRuns).some((text) => !output.includes(text));
    if (isMissing && isWhole) for (const { position } of printers) markers.set(position, { ran: false });
    if (isMissing) continue;

    const matches = matchingLines(template, lines, lastSpeaker, isWhole);
    // With fewer or more lines than printers, nothing says which line is whose.
    if (matches.length !== printers.length) continue;
    for (const [index, { position, variables }] of printers.entries()) {
      markers.set(position, { ran: true, printed: printedStatuses(variables, matches[index] ?? []) });
    }
  }
  return markers;
}

/** A timeout, an interrupt, a kill or a closed pipe: the command did not reach a verdict of its own. */
export function isInterruption(exitCode: number): boolean {
  return exitCode < 0 || [124, 129, 130, 137, 141, 143].includes(exitCode);
}

function templatesOf(invocations: Invocation[]): Template[] {
  if (invocations.length === 1) return [];
  const templates = new Map<string, Template>();
  // Lines that some command may print in a way that cannot be followed.
  const doubtful = new Set<string>();
  const repeatable = new Set(opaquePositions(invocations[0]?.flow ?? SUCCEED));
  for (const [position, invocation] of invocations.entries()) {
    if (invocation.output.to === 'file') continue;
    const lines = printedText(invocation.argv)?.trim().split('\n') ?? [];
    for (const line of lines) {
      const pieces = line.trim().split(VARIABLE);
      const key = pieces.join('\0');
      if (lines.length > 1 || repeatable.has(position) || !isReadable(line, pieces, invocation)) doubtful.add(key);
      const template = templates.get(key) ?? { pieces, printers: [] };
      template.printers.push({ position, variables: line.match(VARIABLE) ?? [] });
      templates.set(key, template);
    }
  }
  const trusted = [...templates].filter(([key]) => !doubtful.has(key));
  return trusted.slice(-MAX_TEMPLATES).map(([, template]) => template);
}

function opaquePositions(flow: Flow): number[] {
  const isOpaque = flow.type === 'opaque' || flow.type === 'background';
  return isOpaque ? positionsOf(flow) : childrenOf(flow).flatMap(opaquePositions);
}

function isReadable(line: string, pieces: string[], { output }: Invocation): boolean {
  if (output.to !== 'terminal' || line === '' || line.length > MAX_LINE) return false;
  const areSeparated = pieces.slice(1, -1).every((piece) => /^\D/.test(piece));
  return areSeparated && !pieces.some((piece) => NOT_LITERAL.test(piece));
}

/** The numbers in each line of the output that the template can have printed. */
function matchingLines(
  { pieces, printers }: Template,
  lines: string[],
  lastSpeaker: number,
  isWhole: boolean,
): string[][] {
  const pattern = new RegExp(`^${pieces.map(escapeRegExp).join('(\\d{1,3})')}$`);
  const isDistinctive = !COMMON_LINE.test(pieces.join('').trim());
  // Any tool can print `0` or `OK`. Such a line counts only at the very end, once every tool has had its say.
  const comesLast = isWhole && printers.every(({ position }) => position > lastSpeaker);
  if (!isDistinctive && !comesLast) return [];
  const candidates = isDistinctive || lastSpeaker < 0 ? lines : lines.slice(-printers.length);
  return candidates.flatMap((line) => {
    const match = pattern.exec(line);
    return match ? [match.slice(1)] : [];
  });
}

/** A terminal's encoding can mangle everything else. */
function asciiRuns(text: string): string[] {
  return text.split(/[^ -~]+/).map((run) => run.trim());
}

function maySpeak({ argv, output, hidesErrors }: Invocation): boolean {
  const isSilenced = hidesErrors && (output.to === 'nowhere' || output.to === 'file');
  return !isSilenced && !['echo', 'printf', 'test', '[', '[[', 'exit', 'cd', 'set'].includes(argv[0] ?? '');
}

function printedStatuses(variables: string[], numbers: string[]): Marker['printed'] {
  return variables.flatMap((word, index) => {
    const status = Number(numbers[index]);
    return isInterruption(status) || status > MAX_STATUS ? [] : [{ word, zero: status === 0 }];
  });
}

function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}
