import { type Line, readLines } from './lines.ts';
import type { Reader, Rule, Statement } from './reader.ts';
import { READERS } from './tools/index.ts';

/** The lines that one run of one tool printed. */
export interface Run {
  reader: Reader;
  marks: Mark[];
}

/** A line that a rule took, and what it says. */
export interface Mark extends Statement {
  line: Line;
  rule: Rule;
}

interface OpenRun extends Run {
  /** The summary rules and part names that it has used up. */
  seen: Set<Rule | string>;
  hasSummary: boolean;
}

/** The runs that may still get lines from one source. */
interface Stream {
  open: Map<Reader, OpenRun>;
  latest?: OpenRun;
}

/** A package manager announces the next script, so the earlier runs are over. */
const NEXT_SCRIPT = /^(?:\$ \S|> [@\w./-]+@\S* \S)/;
const MAX_TRAILER_DISTANCE = 4;

const LEADING_RULES = READERS.flatMap((reader) =>
  reader.rules.filter((rule) => !needsContext(rule)).map((rule) => ({ reader, rule })),
);
/** Most lines are no tool's own. One test for all rules turns them away. */
const ANY_LEADING_RULE = new RegExp(`^(?:${LEADING_RULES.map(({ rule }) => rule.pattern.source.slice(1)).join('|')})`);

/** Sorts the lines that tools printed themselves into runs. */
export function findRuns(output: string): Run[] {
  const runs = new Set<Run>();
  const streams = new Map<string, Stream>();
  for (const line of readLines(output)) {
    if (NEXT_SCRIPT.test(line.text)) streams.delete(line.source);
    const latest = streams.get(line.source)?.latest;
    const taken = (latest && takeInContext(line, latest)) ?? take(line);
    if (taken === undefined) continue;
    const stream = streams.get(line.source) ?? { open: new Map() };
    streams.set(line.source, stream);
    runs.add(addMark(stream, taken.reader, taken.mark));
  }
  return [...runs];
}

export function givesVerdict(mark: Mark): boolean {
  return mark.verdict !== undefined || mark.counts !== undefined;
}

function needsContext(rule: Rule): boolean {
  return rule.role === 'detail' || rule.role === 'trailer';
}

interface Taken {
  reader: Reader;
  mark: Mark;
}

function takeInContext(line: Line, { reader, marks }: Run): Taken | undefined {
  const isNear = line.index - (marks.at(-1)?.line.index ?? 0) <= MAX_TRAILER_DISTANCE;
  const rule = reader.rules.find(
    ({ role, pattern }) => (role === 'detail' || (role === 'trailer' && isNear)) && pattern.test(line.text),
  );
  return rule && { reader, mark: toMark(line, rule) };
}

function take(line: Line): Taken | undefined {
  if (!ANY_LEADING_RULE.test(line.text)) return undefined;
  const found = LEADING_RULES.find(({ rule }) => rule.pattern.test(line.text));
  return found && { reader: found.reader, mark: toMark(line, found.rule) };
}

function toMark(line: Line, rule: Rule): Mark {
  if (typeof rule.says !== 'function') return { line, rule, ...rule.says };
  const groups = (rule.pattern.exec(line.text) ?? []).slice(1);
  return { line, rule, ...rule.says(...groups.map((group) => group ?? '')) };
}

function addMark(stream: Stream, reader: Reader, mark: Mark): Run {
  let run = stream.open.get(reader);
  if (run === undefined || beginsNextRun(run, mark)) {
    const marks = run !== undefined && mark.rule.role === 'part' ? takeUnjudgedMarks(run) : [];
    run = { reader, marks, seen: new Set(), hasSummary: false };
    stream.open.set(reader, run);
  }
  run.marks.push(mark);
  run.seen.add(mark.part ?? mark.rule);
  run.hasSummary ||= mark.rule.role === 'summary';
  stream.latest = run;
  return run;
}

function beginsNextRun(run: OpenRun, mark: Mark): boolean {
  switch (mark.rule.role) {
    case 'start':
      return true;
    case 'body':
      return run.hasSummary;
    case 'part':
      return run.hasSummary || (mark.part !== undefined && run.seen.has(mark.part));
    case 'summary':
      return run.seen.has(mark.part ?? mark.rule);
    default:
      return false;
  }
}

/** The lines since the last part's verdict lead up to the part that has just opened a new run. */
function takeUnjudgedMarks(run: OpenRun): Mark[] {
  if (run.hasSummary) return [];
  return run.marks.splice(run.marks.findLastIndex((mark) => mark.rule.role === 'part') + 1);
}
