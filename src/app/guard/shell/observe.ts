import type { EventOf, HookReply } from '../../../model/hook.ts';
import type { CommandStep } from '../../../model/step.ts';
import type { GuardedSession } from '../session.ts';
import { tellOnce } from './lines.ts';
import { matchStart } from './match.ts';
import { OWN_ID } from './merge.ts';
import { diagnoseStart } from './processes.ts';
import { changeRuns, type KeptRun, keepRun, newId } from './runs.ts';
import { listStarts, removeStart, type Start } from './starts.ts';
import { readProbed, withProbed } from './verdict.ts';

type AfterTool = EventOf<'after_tool'>;

/** The first duty after a call. It corrects a command's step in place, records it, and says what the host did not. */
export async function observeCommands(event: AfterTool, { notes }: GuardedSession): Promise<HookReply | undefined> {
  const lines: (string | undefined)[] = [];
  for (const step of event.steps) {
    if (step.type !== 'command' || step.ending.outcome === 'not_run') continue;
    lines.push(await changeRuns(notes, (runs) => observe(step, runs, event)));
  }
  const context = lines.filter((line) => line !== undefined).join('\n');
  return context === '' ? undefined : { context };
}

async function observe(step: CommandStep, runs: KeptRun[], event: AfterTool): Promise<string | undefined> {
  const start = takeStart(step, runs, event);
  // Gemini CLI tells its hooks no id, so the step's is not the one that its transcript has.
  const callId = event.host === 'gemini-cli' ? OWN_ID + newId() : step.callId;
  const earlier = runs.find((run) => run.step.callId === callId || (start !== undefined && run.stem === start.stem));

  const isRunning = step.ending.reason === 'running';
  if (start) step.durationMs ??= Math.max((step.time ?? Date.now()) - start.time, 0);
  if (!isRunning) Object.assign(step, withProbed(step, start ? await readProbed(start) : earlier?.step.probed));
  // The probes of a command that runs on have yet to write.
  if (start && !isRunning) removeStart(start);
  const stem = isRunning ? start?.stem : undefined;
  const run = keepRun(runs, { id: earlier?.id, told: earlier?.told, step: { ...step, callId }, stem }, event);

  if (!isRunning) return tellOnce(run);
  return event.hasOverrun ? tellOnce(run, start && (await diagnoseStart(start))) : undefined;
}

function takeStart(step: CommandStep, runs: KeptRun[], event: AfterTool): Start | undefined {
  const taken = runs.filter((run) => !run.isUnreported && run.step.callId !== step.callId).map(({ stem }) => stem);
  const free = listStarts(event.host).filter(({ stem }) => !taken.includes(stem));
  const start = matchStart(step, free, event);
  // Codex runs a call again if its sandbox was in the way.
  const otherTries = free.filter((other) => other !== start && other.callId !== '' && other.callId === step.callId);
  for (const other of otherTries) removeStart(other);
  return start;
}
