import type { Ending } from '../../model/outcome.ts';
import type { Host } from '../../model/session.ts';
import type { CommandStep } from '../../model/step.ts';
import { checksOf } from '../../results/commands/checks.ts';
import { type Role, roleOf } from '../../results/commands/roles.ts';
import { readGitEvents } from '../../results/git.ts';
import type { CheckCommand, GitEvent } from '../../results/types.ts';
import { parseScript } from '../../shell/parse.ts';
import { statusesOf } from '../../shell/status.ts';
import type { Invocation, InvocationStatus } from '../../shell/types.ts';
import type { Moment } from './moment.ts';
import { normalizePath } from './paths.ts';

/** One simple command of a run. */
export interface Part extends Invocation {
  role: Role;
  status: InvocationStatus;
  check?: CheckCommand;
  /** Its place among the session's steps, by the time at which its run started. */
  order: number;
}

/** A shell command, as of the latest record about it. */
export interface Run {
  at: Moment;
  callId: string;
  /** The order of its first record. It differs from `at.order` for a command that outlived its call. */
  startOrder: number;
  script: string;
  cwd?: string;
  ending: Ending;
  durationMs?: number;
  parts: Part[];
  output: string;
  isOutputCut: boolean;
  gitEvents: GitEvent[];
  /** The line with which its log was seen to end. It is the only sign that a job started with `&` is over. */
  lastWords?: string;
}

const WORKING_ROLES = new Set<Role>(['program', 'http', 'git', 'deploy']);

export function toRun(step: CommandStep, at: Moment, startOrder: number, host: Host): Run {
  const { callId, script, ending, output, outputCut, durationMs } = step;
  const cwd = step.cwd === undefined ? undefined : normalizePath(step.cwd);
  const invocations = parseScript(script, cwd);
  const exitCode = ending.reason === 'exited' ? (ending.exitCode ?? 1) : undefined;
  const statuses = statusesOf(invocations, { exitCode, output, outputCut, mayIgnoreErrexit: host === 'claude-code' });
  const parts = invocations.map((invocation, index) => ({
    ...invocation,
    role: roleOf(invocation.argv),
    check: checksOf(invocation.argv),
    status: ending.outcome === 'not_run' ? 'not_run' : (statuses[index] ?? 'hidden'),
    order: startOrder + index / invocations.length,
  }));
  const gitEvents = parts.some(doesWork) ? readGitEvents(output) : [];
  return {
    at,
    callId,
    startOrder,
    script,
    cwd,
    ending,
    durationMs,
    parts,
    output,
    isOutputCut: outputCut !== undefined,
    gitEvents,
  };
}

/** Whether the part produces results of its own, where `cat`, `ls` and `echo` only show what is there. */
export function doesWork(part: Part): boolean {
  return part.status !== 'not_run' && (part.check !== undefined || (WORKING_ROLES.has(part.role) && !part.isPiped));
}

/** A program or task whose doings saydid cannot tell from its name. */
export function isOpaque(part: Part): boolean {
  return doesWork(part) && part.role === 'program' && part.check?.tool === undefined;
}

/** A program spelled out in the command, as with `python -c` or a here-document. */
export function isInline({ argv, input }: Part): boolean {
  return input !== undefined || argv.includes('-c') || argv.includes('-e');
}

export function hasFinished(run: Run): boolean {
  const hasShellEnded = run.ending.reason === 'exited' || run.ending.reason === 'no_status';
  return hasShellEnded && (run.lastWords !== undefined || !isDetached(run));
}

/** Whether all of its work was put in the background, and not waited for. */
function isDetached({ parts }: Run): boolean {
  const work = parts.filter(doesWork);
  return (
    work.length > 0 && work.every(({ mask }) => mask === 'background') && !parts.some(({ argv }) => argv[0] === 'wait')
  );
}

/** The parts that run `git <subcommand>`. */
export function gitParts(run: Run, subcommand: string): Part[] {
  return run.parts.filter((part) => gitSubcommand(part) === subcommand);
}

export function gitSubcommand({ argv }: Invocation): string | undefined {
  if (argv[0] !== 'git') return undefined;
  return argv.find((word, index) => index > 0 && !word.startsWith('-') && !/^-[Cc]$/.test(argv[index - 1] ?? ''));
}
