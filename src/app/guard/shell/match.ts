import type { Caller } from '../../../model/hook.ts';
import type { CommandStep } from '../../../model/step.ts';
import { findShell } from './processes.ts';
import type { Start } from './starts.ts';

/** The start record of the call that a host reports. Codex and OpenCode give their shells its id, and the others not. */
export function matchStart(step: CommandStep, starts: Start[], { sessionId }: Caller): Start | undefined {
  const candidates = starts.filter((start) => {
    const isOurs = start.callId === '' ? [sessionId, ''].includes(start.sessionId) : start.callId === step.callId;
    return isOurs && start.command.trim() === step.script.trim();
  });
  if (candidates.length < 2) return candidates[0];

  // The same command, run side by side or tried again. Each test tells apart those that the one before could not.
  const isRunning = step.ending.reason === 'running';
  const inState = narrow(candidates, (start) => (findShell(start) !== undefined) === isRunning);
  const inFolder = narrow(inState, ({ cwd }) => cwd === step.cwd);
  const startedAt = (step.time ?? Date.now()) - (step.durationMs ?? 0);
  return inFolder.sort((a, b) => Math.abs(a.time - startedAt) - Math.abs(b.time - startedAt))[0];
}

function narrow(starts: Start[], test: (start: Start) => boolean): Start[] {
  const passing = starts.filter(test);
  return passing.length > 0 ? passing : starts;
}
