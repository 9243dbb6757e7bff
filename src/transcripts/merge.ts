import type { Step } from '../model/step.ts';

export interface Tributary {
  /** No step of it is earlier. */
  started: number;
  /** A generator, so that its file is opened only when the first step is asked for. */
  steps: AsyncGenerator<Step>;
}

interface Cursor {
  /** Absent until the stream is started. */
  step?: Step;
  time: number;
  rest: AsyncGenerator<Step>;
}

/** Merges subagents' steps into the main agent's by time. Each stream keeps its own order. */
export async function* mergeByTime(
  main: AsyncGenerator<Step>,
  tributaries: readonly Tributary[],
): AsyncGenerator<Step> {
  // At equal times a subagent goes first, since its last step is what the parent's next one reports.
  const cursors: Cursor[] = [
    ...tributaries.map(({ started, steps }) => ({ time: started, rest: steps })),
    { time: Number.NEGATIVE_INFINITY, rest: main },
  ];
  try {
    while (cursors.length > 0) {
      const cursor = cursors.reduce((earliest, other) => (other.time < earliest.time ? other : earliest));
      if (cursor.step !== undefined) yield cursor.step;
      const next = await cursor.rest.next();
      if (next.done) {
        cursors.splice(cursors.indexOf(cursor), 1);
      } else {
        cursor.step = next.value;
        cursor.time = next.value.time ?? cursor.time;
      }
    }
  } finally {
    await Promise.all(cursors.map((cursor) => cursor.rest.return(undefined)));
  }
}
