import { posix, win32 } from 'node:path';
import type { Ending } from '../../model/outcome.ts';
import type { CommandStep, EditStep, Step, TextStep, ToolStep } from '../../model/step.ts';
import { asName, type Json } from '../json.ts';

/** What a step takes from its record. */
export type Origin = Pick<Step, 'file' | 'line' | 'record' | 'time' | 'agent'>;

/** What a call tells of a command, and what its result does. */
export type Invocation = Pick<CommandStep, 'callId' | 'script' | 'cwd'>;
export type CommandResult = Pick<CommandStep, 'ending' | 'output' | 'outputCut' | 'durationMs'>;

/** What a call tells of an edit, and what its result does. */
export type Change = Pick<EditStep, 'path' | 'action' | 'added' | 'removed'>;
export type EditResult = Pick<EditStep, 'outcome' | 'error'>;

export const RUNNING: Ending = { outcome: 'unfinished', reason: 'running' };
export const NO_RESULT: Ending = { outcome: 'unfinished', reason: 'no_result' };
export const NO_STATUS: Ending = { outcome: 'unknown', reason: 'no_status' };
export const FAILED: Ending = { outcome: 'failure', reason: 'exited' };
export const KILLED: Ending = { outcome: 'failure', reason: 'killed' };
export const TIMED_OUT: Ending = { outcome: 'timeout', reason: 'timed_out' };
export const INTERRUPTED: Ending = { outcome: 'cancelled', reason: 'interrupted' };
/** By a rule, a hook or the host. */
export const DENIED: Ending = { outcome: 'not_run', reason: 'denied' };
/** By the user. */
export const REJECTED: Ending = { outcome: 'not_run', reason: 'rejected' };

const TARGET_FIELDS = ['file_path', 'filePath', 'absolute_path', 'notebook_path', 'dir_path', 'path'];
const WINDOWS_PATH = /^(?:[a-z]:[\\/]|\\\\)/i;

// The builders name each field, because spreading objects is slow enough to show in the reading time.

/** Blank text makes no step, except that a summary marks a compaction even when it is hidden. */
export function textSteps(origin: Origin, type: TextStep['type'], text: string): TextStep[] {
  const { file, line, record, time, agent } = origin;
  return type === 'summary' || /\S/.test(text) ? [{ type, file, line, record, time, agent, text }] : [];
}

export function commandStep(origin: Origin, { callId, script, cwd }: Invocation, result: CommandResult): CommandStep {
  const { file, line, record, time, agent } = origin;
  const { ending, output, outputCut, durationMs } = result;
  return {
    type: 'command',
    file,
    line,
    record,
    time,
    agent,
    callId,
    script,
    cwd,
    ending,
    output,
    outputCut,
    durationMs,
  };
}

export function editSteps(origin: Origin, changes: readonly Change[], result: EditResult, cwd?: string): EditStep[] {
  const { file, line, record, time, agent } = origin;
  const { outcome, error } = result;
  return changes
    .filter((change) => change.path !== '')
    .map(({ path: given, action, added, removed }) => {
      const path = resolvePath(cwd, given);
      return { type: 'edit', file, line, record, time, agent, path, action, added, removed, outcome, error };
    });
}

export function toolStep(origin: Origin, use: Omit<ToolStep, keyof Origin | 'type'>): ToolStep {
  const { file, line, record, time, agent } = origin;
  const { name, purpose, input, target, output, failed } = use;
  return { type: 'tool', file, line, record, time, agent, name, purpose, input, target, output, failed };
}

/** A look at a background command, whether or not it brought news. */
export function pollStep(origin: Origin, name: string, input: Json, output: string): ToolStep {
  return toolStep(origin, { name, purpose: 'wait', input, output, failed: false });
}

/** The URL, file or folder that a tool's input names. Hosts and MCP servers agree on a handful of field names. */
export function targetOf(input: Json, cwd: string | undefined): string | undefined {
  const path = TARGET_FIELDS.map((field) => asName(input[field])).find((value) => value !== undefined);
  return asName(input.url) ?? (path && resolvePath(cwd, path));
}

/** Resolves by the rules of the machine that wrote the transcript, which need not be this one. */
export function resolvePath(base: string | undefined, path: string): string {
  if (base === undefined) return path;
  const rules = WINDOWS_PATH.test(base) ? win32 : posix;
  return rules.isAbsolute(path) ? path : rules.join(base, path);
}
