import { existsSync, statSync } from 'node:fs';
import type { HookEvent } from '../../../model/hook.ts';
import type { CommandStep } from '../../../model/step.ts';
import type { GuardedSession } from '../session.ts';
import { findShell } from './processes.ts';
import { readRuns } from './runs.ts';
import { ENDINGS, listStarts, type Start } from './starts.ts';

/** A command that no hook has reported the end of. */
export interface Open {
  start: Start;
  isRunning: boolean;
  /** Its last step in the transcript. */
  known?: CommandStep;
}

/** The session's start records about which there may be news. */
export function findOpen(event: HookEvent, { notes }: GuardedSession): Open[] {
  const starts = listStarts(event.host);
  if (starts.length === 0) return [];
  const runs = readRuns(notes);
  const sessionStartedAt = statSync(notes.folder, { throwIfNoEntry: false })?.birthtimeMs ?? Date.now();

  return starts.flatMap((start) => {
    const run = runs.find(({ stem }) => stem === start.stem);
    if (run === undefined && !isOfSession(start, event, sessionStartedAt)) return [];
    const open = { start, isRunning: findShell(start) !== undefined };
    const isDue = run && !run.isUnreported ? !open.isRunning : isUnreportedDue(open, event);
    return isDue ? [open] : [];
  });
}

/** Gemini CLI does not tell its shell the session, so the folder and the time must do. */
function isOfSession(start: Start, { sessionId, cwd }: HookEvent, sessionStartedAt: number): boolean {
  if (start.sessionId !== '') return start.sessionId === sessionId;
  return `${start.cwd}/`.startsWith(`${cwd}/`) && start.time >= sessionStartedAt;
}

/** While calls are under way, a record may be that of one whose hook is still to come. */
export function isBusy({ type, agent }: HookEvent): boolean {
  return type === 'after_tool' || agent !== undefined;
}

function isUnreportedDue({ start, isRunning }: Open, event: HookEvent): boolean {
  if (!isRunning) return !isBusy(event) || (event.host === 'codex' && existsSync(start.stem + ENDINGS.log));
  // Codex fires no hook for a command that outlives its call. One that names no session may be another's.
  return start.sessionId !== '' && (!isBusy(event) || event.host === 'codex');
}
