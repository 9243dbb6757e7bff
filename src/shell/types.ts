import type { Flow } from './flow.ts';

/** One simple command of a script. */
export interface Invocation {
  /** The words, unquoted, without wrappers such as `env`, `timeout`, `sudo`, `npx` or `uv run`. */
  argv: string[];
  /** The command as written. */
  text: string;
  /** The folder that it runs in, after any `cd`. Absent when that cannot be known. */
  cwd?: string;
  /** What keeps its exit status from becoming the script's. */
  mask?: 'pipe' | 'sequence' | 'fallback' | 'background' | 'substitution' | 'condition';
  /** What becomes of the text that it prints. */
  output: OutputRoute;
  /** Set when its error messages do not go straight to the terminal. */
  hidesErrors?: true;
  /** Files that its redirections write, absolute when the folder is known. */
  redirects: { path: string; appends: boolean }[];
  /** Its here-document or here-string, or the literal text that `echo` or `cat` pipes into it. */
  input?: string;
  /** Positions of the invocations that must have succeeded for this one to start: the nearest 64. */
  requires: number[];
  /** Whether it only reads the output of the stage before it in a pipeline. */
  isPiped: boolean;
  /** The whole script's control flow, which all its invocations share. */
  flow?: Flow;
}

/** What a transcript shows of a script's run. */
export interface ScriptResult {
  /** Absent when the script has not ended, or its status was not kept. */
  exitCode?: number | undefined;
  /** Both streams. */
  output: string;
  /** Set when part of the output was dropped, so that a missing line proves nothing. */
  outputCut?: 'start' | 'middle' | 'end' | undefined;
  /** Claude Code runs a script as `eval '…' && pwd`, where Bash ignores `set -e`. */
  mayIgnoreErrexit?: boolean;
}

export type OutputRoute =
  | { to: 'terminal' }
  /** `lines` is absent for a limit in bytes. */
  | { to: 'head' | 'tail'; lines?: number }
  /** `grep`, `awk`, `wc` and the like. `pattern` is set when matching lines are kept. */
  | { to: 'filter'; pattern?: string }
  | { to: 'file'; path: string }
  | { to: 'nowhere' };

/**
 * What a finished script reveals of one invocation's exit status.
 * `suspect`: the script failed, and this is one of several commands that may have caused it.
 * `hidden`: the script's status says nothing about it.
 */
export type InvocationStatus = 'passed' | 'failed' | 'suspect' | 'hidden' | 'not_run';

/** A change that a command makes to files. */
export interface FileEffect {
  /**
   * `format`: a formatter or a linter's fixes. `checkout`: git replaced files, as in a merge, stash or restore.
   * `maybe`: an inline program that writes to a file that it names.
   */
  action: 'write' | 'change' | 'delete' | 'format' | 'checkout' | 'maybe';
  /** A file, folder or glob, absolute when the folder is known. Absent when any file may be affected. */
  path?: string;
  /** The text that the command itself supplies: a here-document, echoed words, a `sed` expression. */
  text?: string;
  /** For a copy or a move, where the content came from. */
  from?: string;
}
