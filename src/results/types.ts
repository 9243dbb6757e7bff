import type { CheckKind } from '../model/finding.ts';

/** What a command line sets out to check. */
export interface CheckCommand {
  /** One command can be several checks: `tsc` builds and checks types. */
  kinds: CheckKind[];
  /** The tool, such as `pytest`. Absent for a project's own task. */
  tool?: string;
  /** The project's name for the task, such as `test:unit`. */
  task?: string;
  /** `make check`, `npm run ci`: the name suggests checks, and only the output can say which. `kinds` is a guess. */
  isUmbrella?: true;
  /** Files, folders and packages that it is limited to, as written. Empty for the whole project. */
  targets: string[];
  /** The expression that selects tests by name or mark, as in `-k`, `-run` or `--grep`. */
  filter?: string;
}

/** One tool's own verdict, read from its output. */
export interface ToolResult {
  tool: string;
  kind: CheckKind;
  /** `empty`: it found nothing to run. `partial`: it began, and the output ends before its verdict. */
  verdict: 'passed' | 'failed' | 'empty' | 'partial';
  counts?: TestCounts;
  /** Other true counts of passing things: test files, suites, packages, each test binary's own figure. */
  subtotals?: number[];
  /** The files, packages or tests that it names as failing. */
  failures?: string[];
  /** The line that gives the verdict. */
  summary: string;
  /** The summary's offset in the output. */
  offset: number;
}

export interface TestCounts {
  passed: number;
  failed: number;
  skipped: number;
  /** Left out by a filter. */
  deselected: number;
}

/** A command that a task runner or a hook announces in the output, such as `> vitest run`. */
export interface AnnouncedCommand {
  script: string;
  offset: number;
  /** Set when the runner prints how the command ended, as pre-commit does. */
  verdict?: 'passed' | 'failed';
}

/** What git or gh says happened. */
export type GitEvent =
  | { type: 'committed'; hash: string; branch: string; subject: string; summary: string }
  | { type: 'commit_failed'; cause: 'nothing_to_commit' | 'hook' | 'other'; summary: string }
  /** `Everything up-to-date` is a push with no branch. */
  | { type: 'pushed'; branch?: string; remote?: string; hash?: string; summary: string }
  | { type: 'push_failed'; branch?: string; summary: string }
  /** From `git status`: the branch against its upstream. */
  | { type: 'tracking'; branch?: string; ahead: number; summary: string }
  | { type: 'pull_request'; url: string; summary: string }
  /** From `gh pr checks`, `gh run view`, `gh run watch` and `gh run list`. */
  | { type: 'ci'; jobs: { name: string; state: 'passed' | 'failed' | 'pending' | 'skipped' }[]; summary: string };

/** One answer, or failure to get one, in the output of an HTTP client. */
export interface HttpResult {
  /** Absent when no connection was made. */
  status?: number;
  /** The output's line, which often names the endpoint too. */
  summary: string;
}
