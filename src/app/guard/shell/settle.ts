import type { HookEvent, HookReply } from '../../../model/hook.ts';
import type { CommandStep } from '../../../model/step.ts';
import type { GuardedSession } from '../session.ts';
import { isStuck, tellOnce } from './lines.ts';
import { OWN_ID, RunMatcher } from './merge.ts';
import { findOpen, isBusy, type Open } from './open.ts';
import { diagnoseStart } from './processes.ts';
import { changeRuns, type KeptRun, keepRun, newId, readRuns } from './runs.ts';
import { listStarts, removeOldFiles, removeStart, type Start } from './starts.ts';
import { readProbed, withProbed } from './verdict.ts';

/** Catches up with the commands that outlived their calls, and those whose hook never fired. */
export async function settleRuns(event: HookEvent, session: GuardedSession): Promise<HookReply | undefined> {
  if (event.type === 'session_start' || event.type === 'session_end') removeOldFiles();
  const open = findOpen(event, session);
  if (open.length === 0) return undefined;
  await lookUpEnded(open, event, session);

  const lines = await changeRuns(session.notes, async (runs) => {
    // Another hook may have settled some meanwhile.
    const left = listStarts(event.host).map(({ stem }) => stem);
    const said: (string | undefined)[] = [];
    for (const one of open.filter(({ start }) => left.includes(start.stem))) said.push(await settle(one, runs, event));
    return said.filter((line) => line !== undefined);
  });
  return lines.length === 0 || event.type === 'session_end' ? undefined : { context: lines.join('\n') };
}

/** No hook fires at these ends, but most hosts write them down. */
async function lookUpEnded(open: Open[], event: HookEvent, session: GuardedSession): Promise<void> {
  const ended = open.filter(({ isRunning }) => !isRunning);
  if (ended.length === 0) return;
  const { recentSteps } = await import('../recent.ts');
  // Under a copy of the event, so that later duties do not get these steps, which are about to be corrected.
  const { steps } = await recentSteps({ ...event }, session);
  const runs = readRuns(session.notes);
  for (const one of ended) {
    const matcher = new RunMatcher([runs.find(({ stem }) => stem === one.start.stem)?.step ?? toStep(one, event)]);
    const since = steps.filter((step) => step.type === 'command').filter(({ time = 0 }) => time >= one.start.time);
    one.known = since.filter((step) => matcher.match(step)).at(-1);
  }
}

function settle(open: Open, runs: KeptRun[], event: HookEvent): Promise<string | undefined> {
  return open.isRunning ? watchRunning(open, runs, event) : closeEnded(open, runs, event);
}

async function watchRunning(open: Open, runs: KeptRun[], event: HookEvent): Promise<string | undefined> {
  const { stem } = open.start;
  const earlier = runs.find((run) => run.stem === stem);
  const run = earlier ?? keepRun(runs, { step: toStep(open, event), stem, isUnreported: true }, event);
  const diagnosis = run.told === undefined ? await diagnoseStart(open.start) : undefined;
  return isStuck(diagnosis) ? tellOnce(run, diagnosis) : undefined;
}

async function closeEnded(open: Open, runs: KeptRun[], event: HookEvent): Promise<string | undefined> {
  const { start, known } = open;
  const earlier = runs.find(({ stem }) => stem === start.stem);
  const isReported = earlier !== undefined && !earlier.isUnreported;
  const isWrittenDown = known !== undefined && known.ending.outcome !== 'unfinished';
  if (!isReported && !isWrittenDown && isBusy(event)) return undefined;

  const lastSeen = isReported ? withoutStatus(earlier.step) : toStep(open, event);
  const ended = isWrittenDown ? writtenDown(known, start) : lastSeen;
  const step = withProbed(ended, await readProbed(start));
  removeStart(start);
  const run = keepRun(runs, { id: earlier?.id, told: earlier?.told, step }, event);
  // The host tells the agent how a job that it knows of has ended.
  return !isReported || step.ending.outcome === 'masked_failure' ? tellOnce(run) : undefined;
}

/** Under the shell's id, by which a hook may still report it. */
function writtenDown(step: CommandStep, start: Start): CommandStep {
  const durationMs = step.durationMs ?? (step.time ?? start.time) - start.time;
  return { ...step, callId: start.callId || step.callId, durationMs };
}

function withoutStatus(step: CommandStep): CommandStep {
  return { ...step, ending: { outcome: 'unknown', reason: 'no_status' }, outputCut: 'end' };
}

function toStep({ start, isRunning }: Open, { transcript = '-' }: HookEvent): CommandStep {
  const callId = start.callId || OWN_ID + newId();
  return {
    type: 'command',
    file: transcript,
    line: 1,
    record: callId,
    time: start.time,
    callId,
    script: start.command,
    cwd: start.cwd,
    ending: { outcome: 'unfinished', reason: isRunning ? 'running' : 'no_result' },
    output: '',
    outputCut: 'end',
  };
}
