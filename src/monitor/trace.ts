import type { AgentStep } from '../model/monitor.ts';
import { readEdit } from './edit.ts';
import { clip, fingerprint, sketch, splitWords } from './fingerprint.ts';
import { readWait } from './wait.ts';

/** A step in brief. It holds none of the step's text: what is a string here is a fingerprint. */
export interface Trace {
  index: number;
  /** Absent for a message. */
  tool?: string;
  /** The tool with its input, or a message's text. */
  call: string;
  /** The call's words, for `likeness`. */
  sketch: string;
  /** Absent when the agent said nothing. */
  thought?: string;
  /** The whole output and the status. */
  result: string;
  /** The output's two ends and the status, without the times and addresses that differ on every try. */
  gist: string;
  isError: boolean;
  /** Whether the call printed nothing. */
  isSilent: boolean;
  /** Whether it is known to have changed a file. */
  isEdit: boolean;
  /** Set when the step waits for something: how long it says it sleeps, or 0. */
  waitMs?: number;
  followsUser: boolean;
  time?: number;
}

const FAILED_OUTCOMES = new Set(['failure', 'masked_failure', 'timeout', 'stalled']);

/** Durations, times of day and memory addresses. Other numbers, such as a count of failures, can show progress. */
const VOLATILE = /\b\d[\d.]{0,20} ?(?:[mµn]?s|secs?|seconds?)\b|\d\d:\d\d:\d\d(?:[.,]\d{1,9})?|\b0x[\da-f]{6,16}\b/g;

export function traceStep(step: AgentStep, index: number): Trace {
  const { tool, thought = '', input = '', output = '' } = step;
  const isError = hasFailed(step);
  const status = `${isError} ${step.exitCode}`;
  const action = tool ? input : thought;
  const digest = (text: string): string => fingerprint(text, index);
  const change = step.edit ? [step.edit.path, step.edit.added, step.edit.removed ?? ''].map(digest).join() : '';
  const waitMs = readWait(step);
  return {
    index,
    ...(tool && { tool: digest(tool) }),
    call: digest(`${tool} ${digest(action)} ${change}`),
    sketch: sketch(splitWords(clip(action))),
    ...(thought && { thought: digest(thought) }),
    result: digest(`${status} ${digest(output)}`),
    gist: digest(`${status} ${output.length >> 12} ${clip(output).replace(VOLATILE, '')}`),
    isError,
    isSilent: clip(output).trim() === '',
    isEdit: !isError && readEdit(step) !== undefined,
    ...(waitMs !== undefined && { waitMs }),
    followsUser: Boolean(step.user),
    ...(step.time !== undefined && { time: step.time }),
  };
}

/** The steps since the user last spoke. What was asked for again is no repetition. */
export function sinceUser(recent: readonly Trace[]): readonly Trace[] {
  return recent.slice(
    Math.max(
      0,
      recent.findLastIndex(({ followsUser }) => followsUser),
    ),
  );
}

/** The unbroken row of steps, ending with the latest, for which `belongs` holds. A user's message breaks it. */
export function streak(recent: readonly Trace[], belongs: (trace: Trace, latest: Trace) => boolean): readonly Trace[] {
  const turn = sinceUser(recent);
  const latest = turn.at(-1);
  return latest ? turn.slice(turn.findLastIndex((trace) => !belongs(trace, latest)) + 1) : [];
}

export function indexesOf(traces: readonly Trace[]): number[] {
  return traces.map(({ index }) => index);
}

function hasFailed({ error, outcome, exitCode }: AgentStep): boolean {
  if (error !== undefined) return error;
  return outcome ? FAILED_OUTCOMES.has(outcome) : Boolean(exitCode);
}
