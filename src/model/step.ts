import type { Ending } from './outcome.ts';

/** A record's position in a transcript. */
export interface Place {
  /** Absolute path, or `-` for standard input. */
  file: string;
  /** 1-based. In a one-document file, the line of the string. In a database, the row's position in its session. */
  line: number;
}

interface StepBase extends Place {
  /** Names the record within its session. A copy in a resumed or forked session has the same name. */
  record: string;
  /** Milliseconds since the epoch. */
  time?: number;
  /** The subagent that took the step. Absent for the main agent. */
  agent?: string;
}

export interface TextStep extends StepBase {
  /**
   * - `prompt`: typed by the user.
   * - `message`: said by the agent.
   * - `summary`: a compaction summary without the host's wrapping, or empty where the host hides it.
   * - `report`: another agent's prose, such as a subagent's answer or its instructions from the parent.
   * - `notice`: added by the host or a hook.
   */
  type: 'prompt' | 'message' | 'summary' | 'report' | 'notice';
  text: string;
}

/**
 * A shell command, placed at the record of its result. A command that outlives its call appears first as
 * `unfinished`, then again under the same `callId` whenever the transcript learns more, with all output so far.
 */
export interface CommandStep extends StepBase {
  type: 'command';
  callId: string;
  script: string;
  /** The folder in which the script started. */
  cwd?: string;
  ending: Ending;
  /** Both streams, without the host's headers and notes, and without colour codes. */
  output: string;
  /** Which part of the output the host or the reader dropped, if any. */
  outputCut?: 'start' | 'middle' | 'end';
  durationMs?: number;
  /** The exit statuses of checks that the script hid, as saydid's probes saw them. No transcript has these. */
  probed?: ProbedStatus[];
}

export interface ProbedStatus {
  /** As written. */
  command: string;
  /** Its words without wrappers. Absent if the status may be that of any of several commands. */
  argv?: string[];
  exitCode: number;
}

/** A change to one file through the host's own tools. */
export interface EditStep extends StepBase {
  type: 'edit';
  /** Absolute whenever the session's folder is known. */
  path: string;
  /** `write` gives the whole content, `change` a part of it. */
  action: 'write' | 'change' | 'delete';
  outcome: 'success' | 'failure' | 'not_run' | 'unknown';
  /** The new and the replaced text. Both may include unchanged lines around the change. */
  added: string;
  removed: string;
  /** The host's words, when the edit did not happen. */
  error?: string;
}

/** Any other tool call, placed at the record of its result. */
export interface ToolStep extends StepBase {
  type: 'tool';
  /** The host's own name for the tool. */
  name: string;
  /**
   * `read` shows a file, `list` finds files or text, `fetch` gets a URL, `plan` keeps the agent's own notes.
   * `wait` polls a background command. It is no evidence, since any news comes as a step of that command.
   */
  purpose: 'read' | 'list' | 'fetch' | 'plan' | 'wait' | 'other';
  /** The call's arguments, as the host parsed them. Absent where the host added the text unasked. */
  input?: Readonly<Record<string, unknown>>;
  /** The file, folder or URL that the call names. */
  target?: string;
  output: string;
  failed: boolean;
}

export type Step = TextStep | CommandStep | EditStep | ToolStep;
