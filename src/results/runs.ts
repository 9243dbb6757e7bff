import { readLines } from './lines.ts';
import { createMarker, givesVerdict, type Mark } from './marks.ts';
import type { Reader, Rule } from './reader.ts';

/** The lines that one run of one tool printed. */
export interface Run {
  reader: Reader;
  marks: Mark[];
}

interface OpenRun extends Run {
  /** The rules and part names that it has used up. */
  seen: Set<Rule | string>;
  hasSummary: boolean;
}

/** The runs that may still get lines from one source. */
interface Stream {
  open: Map<Reader, OpenRun>;
  lastMark?: Mark;
}

/** A task runner announces the next script, so the earlier runs are over. */
const NEXT_SCRIPT = /^(?:\$ \S|> [@\w./-]+@\d\S* \S)/;

/** Sorts the lines that tools printed themselves into runs. */
export function findRuns(output: string): Run[] {
  const runs = new Set<Run>();
  const streams = new Map<string, Stream>();
  const markLine = createMarker(output);
  for (const line of readLines(output)) {
    if (streams.size > 0 && NEXT_SCRIPT.test(line.text)) streams.delete(line.source);
    for (const mark of markLine(line, streams.get(line.source)?.lastMark)) {
      const stream = streams.get(line.source) ?? { open: new Map() };
      streams.set(line.source, stream);
      runs.add(addMark(stream, mark));
    }
  }
  return [...runs];
}

function addMark(stream: Stream, mark: Mark): Run {
  const { reader } = mark;
  let run = stream.open.get(reader);
  if (run === undefined || beginsNextRun(run, mark)) {
    const marks = run !== undefined && mark.rule.role === 'part' ? takeUnjudgedMarks(run) : [];
    run = { reader, marks, seen: new Set(), hasSummary: false };
    stream.open.set(reader, run);
  }
  run.marks.push(mark);
  run.seen.add(mark.part ?? mark.rule);
  run.hasSummary ||= mark.rule.role === 'summary' || mark.rule.role === 'sequel';
  if (mark.rule.role === 'summary') closeRestingRuns(stream);
  stream.lastMark = mark;
  return run;
}

function beginsNextRun(run: OpenRun, mark: Mark): boolean {
  switch (mark.rule.role) {
    case 'start':
      return true;
    case 'body':
    case 'summary':
      return run.hasSummary;
    case 'part':
      return run.hasSummary || (mark.part !== undefined && run.seen.has(mark.part));
    case 'sequel':
      return run.seen.has(mark.rule);
    default:
      return false;
  }
}

/** A run made of parts has no closing line. Another tool's summary after a verdict shows that it is over. */
function closeRestingRuns(stream: Stream): void {
  for (const [reader, run] of stream.open) {
    const last = run.marks.at(-1);
    const isResting = last !== undefined && last.rule.role !== 'body' && givesVerdict(last);
    if (isResting && !run.hasSummary) stream.open.delete(reader);
  }
}

/** The work shown since the last part's verdict leads up to the part that has just opened a new run. */
function takeUnjudgedMarks({ marks, hasSummary }: OpenRun): Mark[] {
  const lastPart = marks.findLastIndex((mark) => mark.rule.role === 'part');
  const firstWork = marks.findIndex((mark, index) => index > lastPart && mark.rule.role === 'body');
  return hasSummary || firstWork === -1 ? [] : marks.splice(firstWork);
}
