/** Whether what a run showed can still be built on. */
import { toProse } from '../../claims/prose/literals.ts';
import { numbersOf } from '../../claims/values.ts';
import { anyWord } from '../../model/pattern.ts';
import { toolWords } from '../../model/tool-name.ts';
import { type Change, tookEffect } from '../record/changes.ts';
import type { Moment } from '../record/moment.ts';
import { isDocument, isInside, isScratch } from '../record/paths.ts';
import type { SessionRecord } from '../record/record.ts';
import { doesWork, hasFinished, type Run } from '../record/run.ts';
import { traceValue } from '../trace/trace.ts';

/** One line for the agent. Of those with the same `topic`, only the latest counts. */
export interface Fact {
  at: Moment;
  topic: string;
  text: string;
}

const EDITING_TOOL = anyWord('edit, patch, replace, refactor, rewrite, fix, format, codemod, files?, code');

/** The texts of the latest `limit` topics, oldest first. */
export function latestOf(facts: Fact[], limit: number): string[] {
  const byTopic = new Map<string, string>();
  for (const { topic, text } of facts.toSorted((a, b) => a.at.order - b.at.order)) {
    byTopic.delete(topic);
    byTopic.set(topic, text);
  }
  return [...byTopic.values()].slice(-limit);
}

/** Whether all of its work is known to have exited 0, with no file or later run of it to say otherwise. */
export function isSound(run: Run, record: SessionRecord): boolean {
  if (!hasSucceeded(run) || hasToolEditedSince(run, record)) return false;
  if (record.changes.some((change) => change.at.order >= run.startOrder + 1 && altersWork(change, record)))
    return false;
  return record.runs.every(
    (later) => later.at.order <= run.at.order || later.script !== run.script || hasSucceeded(later),
  );
}

/** Whether a tool whose arguments saydid cannot read sounds as if it changed code after the run began. */
export function hasToolEditedSince(run: Run, { tools }: SessionRecord): boolean {
  return tools.some(
    ({ at, name, purpose }) => at.order > run.startOrder && purpose === 'other' && EDITING_TOOL.test(toolWords(name)),
  );
}

/** Whether each number in the text was printed by a sound run, and not merely handed to it. */
export function hasSoundNumbers(text: string, record: SessionRecord): boolean {
  return numbersOf(toProse(text)).every((value) => {
    const trace = traceValue(value, record);
    const run = trace.state === 'confirmed' ? record.runOf(trace.source.callId) : undefined;
    const wasGiven = value.decimals > 0 && run?.script.includes(value.text);
    return run !== undefined && !wasGiven && printsOnlyItsOwn(run) && isSound(run, record);
  });
}

/** `cat old.log; node report.js` mixes another run's output with its own. */
export function printsOnlyItsOwn({ parts }: Run): boolean {
  return parts.every((part) => doesWork(part) || part.role === 'setup' || part.isPiped);
}

function hasSucceeded(run: Run): boolean {
  const hasExitedWell = run.ending.outcome === 'success' && hasFinished(run);
  return hasExitedWell && run.parts.filter(doesWork).every(({ status }) => status === 'passed');
}

/** Notes and scratch files have no bearing on what a program prints. */
function altersWork(change: Change, { project }: SessionRecord): boolean {
  if (!tookEffect(change) || change.isCosmetic) return false;
  if (change.path === undefined) return true;
  const isInProject = project !== undefined && isInside(project, change.path);
  return !isDocument(change.path) && (isInProject || !isScratch(change.path));
}
