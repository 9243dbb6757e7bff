import type { Ledger } from '../../ledger/types.ts';
import { type Assessment, type Level, PATTERNS, type Pattern } from '../../model/monitor.ts';
import type { Opinion } from '../../monitor/choose-levels.ts';
import { currentEntries, MONITOR_MARKED, type MonitorFacts } from './entries.ts';

export type Alarm = Pick<Assessment, 'step' | 'level' | 'patterns'>;

/** What a person says of a run, or of one of its steps. */
export type Mark = {
  verdict: 'false_alarm' | 'miss';
  step?: number;
  pattern?: Pattern;
  /** The level that would have been right. */
  level?: Level;
  note?: string;
};

export type MarkPayload = Mark & {
  /** The strongest of the interventions that the person saw there. */
  alarm?: Alarm;
  /** Only for a transcript: a runs file is given again, and a live run has its own record. */
  measures?: number[][];
};

export type StoredMark = MarkPayload & MonitorFacts;

/** By the subject of the run, and the latest first. */
export type Marks = Map<string, [StoredMark, ...StoredMark[]]>;

export async function readMarks(ledger: Ledger): Promise<Marks> {
  const marks: Marks = new Map();
  for await (const { subject, facts, payload } of currentEntries(ledger, { type: MONITOR_MARKED })) {
    const mark = { ...(payload as MarkPayload), ...(facts as MonitorFacts) };
    const later = marks.get(subject);
    if (later) later.push(mark);
    else marks.set(subject, [mark]);
  }
  return marks;
}

/** An alarm that was only too strong was still a true one. */
export function saysDegraded({ verdict, level = 0 }: Mark): boolean {
  return verdict === 'miss' || level > 0;
}

export function covers({ step, pattern }: Mark, alarm: Alarm): boolean {
  return (step === undefined || step === alarm.step) && (pattern === undefined || alarm.patterns.includes(pattern));
}

/** By the latest of a run's marks that speaks of it. */
export function isFalseAlarm(alarm: Alarm, marks: readonly Mark[]): boolean {
  const mark = marks.find((candidate) => covers(candidate, alarm));
  return mark !== undefined && !saysDegraded(mark);
}

/** A run has one say for each pattern, by its latest mark on it, so that one bad run cannot decide the levels. */
export function opinionsOf(marks: readonly MarkPayload[]): Opinion[] {
  // A mark on the whole run replaces all earlier ones.
  const whole = marks.findIndex(({ step, pattern }) => step === undefined && pattern === undefined);
  const standing = whole === -1 ? marks : marks.slice(0, whole + 1);
  return PATTERNS.flatMap((pattern) => {
    const mark = standing.find((candidate) => patternsOf(candidate).includes(pattern));
    if (mark === undefined || (mark.verdict === 'miss' && mark.level === undefined)) return [];
    return [{ pattern, given: mark.alarm?.level ?? 0, wanted: mark.level ?? 0 }];
  });
}

function patternsOf({ pattern, alarm }: MarkPayload): Pattern[] {
  return pattern ? [pattern] : (alarm?.patterns ?? []);
}
