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

/** Blank text makes no step, except that a summary marks a compaction even when it is hidden. */
export function textSteps(origin: Origin, type: TextStep['type'], text: string): TextStep[] {
  return type === 'summary' || /\S/.test(text) ? [{ ...origin, type, text }] : [];
}

export function commandStep(origin: Origin, invocation: Invocation, result: CommandResult): CommandStep {
  return { ...origin, type: 'command', ...invocation, ...result };
}

export function editSteps(origin: Origin, changes: readonly Change[], result: EditResult, cwd?: string): EditStep[] {
  return changes
    .filter((change) => change.path !== '')
    .map((change) => ({ ...origin, type: 'edit', ...change, path: resolvePath(cwd, change.path), ...result }));
}

export function toolStep(origin: Origin, use: Omit<ToolStep, keyof Origin | 'type'>): ToolStep {
  return { ...origin, type: 'tool', ...use };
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
