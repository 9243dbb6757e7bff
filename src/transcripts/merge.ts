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

/**
 * Merges subagents' steps into the main agent's by time. Each stream keeps its own order. A subagent that was forked
 * from its parent begins with copies of the parent's records, and those stay the parent's.
 */
export async function* mergeByTime(
  mainSteps: AsyncGenerator<Step>,
  tributaries: readonly Tributary[],
): AsyncGenerator<Step> {
  const main: Cursor = { time: Number.NEGATIVE_INFINITY, rest: mainSteps };
  const cursors: Cursor[] = [...tributaries.map(({ started, steps }) => ({ time: started, rest: steps })), main];
  const recordsOfMain = new Set<string>();
  try {
    while (cursors.length > 0) {
      const cursor = cursors.reduce((first, other) => (goesBefore(other, first) ? other : first));
      const { step } = cursor;
      if (step !== undefined && (cursor === main || !recordsOfMain.has(nameOf(step)))) yield step;
      if (!(await advance(cursor))) cursors.splice(cursors.indexOf(cursor), 1);
      else if (cursor === main && main.step !== undefined) recordsOfMain.add(nameOf(main.step));
    }
  } finally {
    await Promise.all(cursors.map((cursor) => cursor.rest.return(undefined)));
  }
}

/**
 * At equal times a subagent goes before the parent, which is listed last, since its final step is what the parent
 * reports next. A copy waits, so that it cannot get ahead of the original.
 */
function goesBefore(later: Cursor, earlier: Cursor): boolean {
  return later.time < earlier.time || (later.time === earlier.time && later.step?.record === earlier.step?.record);
}

async function advance(cursor: Cursor): Promise<boolean> {
  const next = await cursor.rest.next();
  if (next.done) return false;
  cursor.step = next.value;
  cursor.time = next.value.time ?? cursor.time;
  return true;
}

function nameOf({ record, time }: Step): string {
  return `${record} ${time}`;
}
