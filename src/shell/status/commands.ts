import { type Flow, leavesOf, positionsOf } from '../flow.ts';
import type { Invocation } from '../types.ts';
import type { Clues } from './clues.ts';
import { extend, merge, type Run, update } from './runs.ts';
import { afterCommand, fixedResult, isZero, NEW_SHELL, type Shell, withVariable } from './shell.ts';

export interface Setting {
  invocations: Invocation[];
  clues: Clues;
  /** Inside a condition, where `set -e` has no effect. */
  isTested: boolean;
}

const KILLED: Shell = { ...NEW_SHELL, passed: false, halt: 'kill' };

/** Continues each run with every result of one command that the clues allow. */
export function runCommand(position: number, runs: Run[], { invocations, clues }: Setting): Run[] {
  const argv = invocations[position]?.argv ?? [];
  const clue = clues.ofCommand.get(position) ?? {};
  const next = runs.flatMap((run) => {
    const { shell } = run;
    if (shell.halt) return clue.ran ? [] : [extend(run, position, 'not_run')];
    const killed = clues.mayStopAnywhere ? [extend(run, position, 'unknown', KILLED)] : [];
    const isRefuted = clue.printed?.some(({ word, zero }) => isZero(word, shell) === !zero);
    if (isRefuted) return [];
    if (clue.ran === false) return killed;

    const fixed = fixedResult(argv, shell) ?? clue.passes;
    const results = fixed === undefined ? [true, false] : [fixed];
    const ended = results.map((passed) => {
      return extend(run, position, passed ? 'passed' : 'failed', afterCommand(argv, shell, passed));
    });
    return [...ended, ...killed];
  });
  return merge(next);
}

/** Passes over a part of the script, and drops the runs if its output shows that it ran. */
export function skip(flow: Flow, runs: Run[], { clues }: Setting): Run[] {
  if (runs.length === 0) return runs;
  const positions = positionsOf(flow);
  if (positions.some((position) => clues.ofCommand.get(position)?.ran)) return [];
  return runs.map((run) => positions.reduce((before, position) => extend(before, position, 'not_run'), run));
}

/** A part that is not modelled can end with any status, change what it names, and stop the shell. */
export function runOpaque(flow: Flow, runs: Run[], setting: Setting): Run[] {
  const leaves = leavesOf(flow);
  const positions = positionsOf(flow);
  const names = new Set(positions.map((position) => setting.invocations[position]?.argv[0]));
  const halted = runs.filter((run) => run.shell.halt);
  const ran = runs
    .filter((run) => !run.shell.halt)
    .map((run) => positions.reduce((before, position) => extend(before, position, 'unknown'), run));

  const forgetful = update(ran, (start) =>
    leaves.reduce((shell, leaf) => (leaf.type === 'assign' ? withVariable(shell, leaf.name, undefined) : shell), start),
  );
  const ended = forgetful.flatMap(({ shell, latest }) => {
    const shells = [...possibleEnds(shell, names), ...(setting.clues.mayStopAnywhere ? [KILLED] : [])];
    return shells.map((end) => ({ shell: end, latest }));
  });
  return merge([...ended, ...skip(flow, halted, setting)]);
}

const ALL_OPTIONS = [true, false].flatMap((errexit) => [true, false].map((pipefail) => ({ errexit, pipefail })));

function possibleEnds(shell: Shell, commands: Set<string | undefined>): Shell[] {
  const optionSets = commands.has('set') ? ALL_OPTIONS : [shell.options];
  const ends = optionSets.flatMap((options) =>
    [true, false].map((passed) => ({ ...shell, options, passed, stages: [] })),
  );
  const halts = (['exit', 'return'] as const).filter((halt) => commands.has(halt));
  const errors = ends.filter((end) => end.options.errexit && !end.passed);
  return [
    ...ends,
    ...halts.flatMap((halt) => ends.map((end) => ({ ...end, halt }))),
    ...errors.map((end): Shell => ({ ...end, halt: 'exit' })),
  ];
}
