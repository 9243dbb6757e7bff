/** Watches a run for a reason to end it. */
import { finished } from 'node:stream';
import { formatDuration } from '../model/duration.ts';
import type { RunReason } from '../model/run.ts';
import { Activity } from './activity.ts';
import { watchHeartbeat } from './heartbeat.ts';
import type { Settings } from './options.ts';
import type { Output } from './output.ts';
import type { Tree } from './platform/types.ts';
import type { Sampler } from './sampler.ts';

/** Why saydid ended a run. */
export interface Intervention {
  reason: Extract<RunReason, 'deadline' | 'queue_timeout' | 'no_activity' | 'heartbeat_lost' | 'aborted'>;
  explanation: string;
}

/** Told with each sample how long the tree has been quiet. It returns true to have the run ended as stalled. */
export type Fence = (quietMs: number) => boolean;

export interface Watched {
  tree: Tree;
  output: Output;
  sampler: Sampler;
  fence?: Fence;
}

type Raise = (intervention: Intervention) => void;
type Stop = () => void;

export const ABORTED: Intervention = { reason: 'aborted', explanation: 'The run was cancelled.' };

const SAMPLE_INTERVAL_MS = 250;
const SAMPLES_A_STALL = 5;
const MIN_SAMPLE_INTERVAL_MS = 20;

/** Calls `raise` for each reason that arises, until the returned function is called. */
export function detect(settings: Settings, watched: Watched, raise: Raise): Stop {
  const { heartbeat } = settings;
  const stops = [
    watchDeadline(settings, watched, raise),
    watchAbort(settings, raise),
    watchInput(settings, raise),
    watchTree(settings, watched, raise),
  ];
  if (heartbeat)
    stops.push(watchHeartbeat(heartbeat, (explanation) => raise({ reason: 'heartbeat_lost', explanation })));
  return () => {
    for (const stop of stops) stop();
  };
}

function watchDeadline({ timeoutMs }: Settings, { output }: Watched, raise: Raise): Stop {
  const expire = (): void => {
    const cause = output.isHeldBack ? ', held back by whatever reads its output from saydid' : '';
    raise({ reason: 'deadline', explanation: `It had not finished after ${formatDuration(timeoutMs)}${cause}.` });
  };
  // If our own event loop was held up, an exit that came in time is still waiting to be seen.
  const timer = setTimeout(() => setImmediate(expire), timeoutMs);
  return () => clearTimeout(timer);
}

function watchAbort({ signal }: Settings, raise: Raise): Stop {
  const abort = (): void => raise(ABORTED);
  if (signal?.aborted) abort();
  signal?.addEventListener('abort', abort);
  return () => signal?.removeEventListener('abort', abort);
}

/** The command would wait for the rest, or take half of its input for the whole. */
function watchInput({ input }: Settings, raise: Raise): Stop {
  if (typeof input !== 'object' || input instanceof Uint8Array) return () => {};
  return finished(input, { writable: false }, (error) => {
    if (error) raise({ reason: 'aborted', explanation: `Its input could not be read: ${error.message}.` });
  });
}

function watchTree({ stallMs = Number.POSITIVE_INFINITY }: Settings, watched: Watched, raise: Raise): Stop {
  const { tree, output, sampler, fence } = watched;
  const startedAt = performance.now();
  const mayStall = Number.isFinite(stallMs) || fence !== undefined;
  const activity = mayStall && tree.insight ? new Activity(tree.insight) : undefined;

  const look = (): void => {
    const processes = tree.processes();
    if (processes.every(({ state }) => state === 'zombie')) return;
    const sample = sampler.add(processes, performance.now() - startedAt, output.bytes);
    const quietMs = activity?.update(sample, processes, output.isHeldBack) ?? 0;
    if (quietMs < stallMs && !fence?.(quietMs)) return;
    raise({ reason: 'no_activity', explanation: `It printed nothing and did no work for ${formatDuration(quietMs)}.` });
  };
  const timer = setInterval(
    look,
    Math.max(MIN_SAMPLE_INTERVAL_MS, Math.min(SAMPLE_INTERVAL_MS, stallMs / SAMPLES_A_STALL)),
  );
  return () => clearInterval(timer);
}
