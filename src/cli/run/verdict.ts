/** What `saydid run` adds to a command's own output. After a plain success, that is nothing. */
import type { SequenceReport } from '../../app/run/sequence.ts';
import type { Command, RunReport } from '../../model/run.ts';
import { firstOf, listOf, safeLine } from '../text.ts';
import { renderTree } from './diagnosis.ts';

const MAX_COMMAND = 60;
const MAX_LISTED = 5;

export function describeSequence(
  { runs, skipped, outcome, explanation }: SequenceReport,
  { warningsOnly }: { warningsOnly: boolean },
): string {
  const warnings = [...new Set(runs.flatMap((report) => report.warnings))].map((warning) => `warning: ${warning}`);
  const last = runs.at(-1);
  if (warningsOnly || !last) return asLines(warnings);

  const verdict =
    outcome === 'success' ? [] : [`${outcome}: ${runs.length + skipped.length > 1 ? explanation : last.explanation}`];
  const notes = [
    ...verdict,
    ...detailsOf(last),
    ...(skipped.length > 0 ? [`Not run: ${listOf(firstOf(skipped.map(nameOf), MAX_LISTED))}.`] : []),
    ...runs.flatMap(sideEffectsOf),
    ...warnings,
  ];
  const tree = renderTree(last.diagnosis?.processes ?? []).map((line) => `${line}\n`);
  return notes.length === 0 ? '' : `${endsMidLine(last) ? '\n' : ''}${asLines(notes)}${tree.join('')}`;
}

function detailsOf({ outcome, partial, masked, artifacts, limits, streams }: RunReport): string[] {
  const otherArtifacts = artifacts.filter(({ state }) => state !== 'ok').slice(outcome === 'failure' ? 1 : 0);
  return [
    ...masked.slice(1, MAX_LISTED).map(({ command, exitCode }) => `\`${command}\` also exited with code ${exitCode}.`),
    ...limits
      .filter(({ heldBy, exceeded }) => outcome === 'failure' && heldBy === 'rlimit' && !exceeded)
      .map(({ name }) => `It ran under a ${name} limit, which may be the cause.`),
    ...otherArtifacts.map((artifact) => artifact.explanation),
    ...(partial && streams.stdout.bytes + streams.stderr.bytes > 0 ? ['The output above is partial.'] : []),
  ];
}

function sideEffectsOf({ leftRunning, background, limits }: RunReport): string[] {
  const unheld = limits
    .filter(({ heldBy }) => heldBy === 'none')
    .map(({ name }) => `warning: The ${name} limit could not be applied.`);
  if (leftRunning.length === 0) return unheld;
  const processes = listOf(
    firstOf(
      leftRunning.map(({ pid, command }) => `pid ${pid} (${safeLine(command, MAX_COMMAND)})`),
      MAX_LISTED,
    ),
  );
  if (!background) return [...unheld, `Ended what it left running: ${processes}. To keep it, add --keep-background.`];
  return [...unheld, `Left running: ${processes}.${background.log ? ` Its output goes to ${background.log}` : ''}`];
}

function nameOf(command: Command): string {
  return `\`${safeLine('shell' in command ? command.shell : command.join(' '), MAX_COMMAND)}\``;
}

function endsMidLine({ stdout, stderr, pid }: RunReport): boolean {
  return pid !== null && [stdout, stderr].some((text) => text !== '' && !text.endsWith('\n'));
}

function asLines(notes: string[]): string {
  return notes.map((note) => `saydid: ${safeLine(note)}\n`).join('');
}
