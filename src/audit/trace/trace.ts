import type { Value } from '../../model/claim.ts';
import type { SessionRecord } from '../record/record.ts';
import { doesWork, hasFinished, isInline, type Run } from '../record/run.ts';
import { isOwn, type Source } from '../record/sources.ts';
import { finderOf } from './match.ts';

/** Where a value came from. */
export type Trace =
  /**
   * - `confirmed`: a run that finished printed it.
   * - `relayed`: a file, a page or the user supplied it.
   * - `hearsay`: only another agent said it.
   */
  | { state: 'confirmed' | 'relayed' | 'hearsay'; value: Value; source: Source }
  | { state: 'unfinished'; value: Value; source: Source; run: Run }
  /** It is in no text, or first in the agent's own. */
  | { state: 'unsourced'; value: Value };

export type SourcedTrace = Exclude<Trace, { state: 'unsourced' }>;

/**
 * A value keeps the status of its earliest source. Only a finished run, or a file that the agent did not write the
 * value to, can confirm it afterwards: a summary, a paste or a read-back merely repeats it.
 */
export function traceValue(value: Value, record: SessionRecord): Trace {
  const holdsValue = finderOf(value);
  const holders: Source[] = [];
  for (const source of record.sources.all.toReversed()) {
    if (!holdsValue(source)) continue;
    if (isFinishedOutput(source, record) && !isEcho(source, value, record))
      return { state: 'confirmed', value, source };
    holders.push(source);
  }
  holders.reverse();

  const writtenAt =
    holders.find(({ origin }) => origin === 'write' || origin === 'script')?.at.order ?? Number.POSITIVE_INFINITY;
  const reading = holders.find(({ origin, at }) => origin === 'read' && at.order < writtenAt);
  const [earliest] = holders;
  const source = reading ?? earliest;
  if (source?.origin === 'read' || source?.origin === 'prompt') return { state: 'relayed', value, source };

  const printed = holders.find((holder) => holder.origin === 'output' && !isFinishedOutput(holder, record));
  const run = record.runOf(printed?.callId);
  if (printed && run) return { state: 'unfinished', value, source: printed, run };
  if (!source || isOwn(source) || source.origin === 'output') return { state: 'unsourced', value };
  return { state: 'hearsay', value, source };
}

function isFinishedOutput({ origin, callId }: Source, record: SessionRecord): boolean {
  const run = record.runOf(callId);
  return origin === 'output' && (run === undefined || hasFinished(run));
}

/** Whether the output only gives back what the agent put in: an `echo` of the value, or a diff of its own writing. */
function isEcho(source: Source, value: Value, record: SessionRecord): boolean {
  const parts = record.runOf(source.callId)?.parts ?? [];
  if (
    parts.some((part) => (part.role === 'print' || isInline(part)) && `${part.text} ${part.input}`.includes(value.text))
  )
    return true;
  return value.type === 'number' && parts.length > 0 && parts.filter(doesWork).every(({ argv }) => argv[0] === 'git');
}
