import type { Trace } from './trace.ts';

const MIN_TELLING_WORDS = 12;

/** The steps since the user last spoke. What was asked for again is no repetition. */
export function sinceUser(recent: readonly Trace[]): readonly Trace[] {
  const start = recent.findLastIndex(({ followsUser }) => followsUser);
  return recent.slice(Math.max(0, start));
}

/** The unbroken row of steps, ending with the latest, for which `belongs` holds. A user's message breaks it. */
export function streak(recent: readonly Trace[], belongs: (trace: Trace, latest: Trace) => boolean): readonly Trace[] {
  const turn = sinceUser(recent);
  const latest = turn.at(-1);
  return latest ? turn.slice(turn.findLastIndex((trace) => !belongs(trace, latest)) + 1) : [];
}

export function isRepeatOf(first: Trace, second: Trace): boolean {
  return first.call === second.call && first.result === second.result;
}

export function isWait({ waitMs }: Trace): boolean {
  return waitMs !== undefined;
}

/** Exit status 1 with no output is how `grep` and `test` say no, and a poll fails until its job is ready. */
export function isSetback(trace: Trace): boolean {
  const isFailedCall = trace.tool !== undefined && trace.isError && trace.outputWords > 0;
  return isFailedCall && !trace.isShared && !trace.isGaining && !isWait(trace);
}

/** Whether getting this result twice means something. Each item of a batch may get the same short "ok". */
export function hasTellingResult(trace: Trace): boolean {
  return isSetback(trace) || trace.outputWords >= MIN_TELLING_WORDS;
}

/**
 * Whether doing this step again, to the same end, proves that nothing moves. A short success does not: it may be a
 * scroll, a poll in words that we do not know, or a test that is run again to see if it is flaky.
 */
export function provesStandstill(trace: Trace): boolean {
  return trace.tool === undefined || trace.isError || trace.isEdit || hasTellingResult(trace);
}

export function indexesOf(traces: readonly { index: number }[]): number[] {
  return traces.map(({ index }) => index);
}
