import { attempt } from '../../../model/attempt.ts';
import type { Diagnosis } from '../../../model/run.ts';
import { listPids, readProcFile, readStat } from '../../../run/linux/processes.ts';
import type { Start } from './starts.ts';

/** The pid of a command's shell, if it is still there. */
export function findShell({ host, pid, callId }: Start): number | undefined {
  if (process.platform !== 'linux') return pid > 0 && attempt(() => process.kill(pid, 0)) ? pid : undefined;
  if (host === 'codex') return findByVariable(`CODEX_TOOL_CALL_ID=${callId}\0`);
  const stat = readStat(pid);
  return stat === undefined || stat.state === 'zombie' ? undefined : pid;
}

/** What a command that is still there waits on. It only reads. */
export async function diagnoseStart(start: Start): Promise<Diagnosis | undefined> {
  const pid = findShell(start);
  if (pid === undefined) return undefined;
  const { diagnoseProcess } = await import('../../diagnose.ts');
  return attempt(() => diagnoseProcess(pid));
}

/** Codex's sandbox has pids of its own. Of the processes that carry the call's id, the oldest is above the others. */
function findByVariable(assignment: string): number | undefined {
  const carriers = listPids()
    .flatMap((pid) => readStat(pid) ?? [])
    // Reading the environment of a process that is stuck on a disk can block the reader too.
    .filter(({ pid, state }) => state !== 'disk' && readProcFile(`${pid}/environ`).includes(assignment));
  return carriers.sort((a, b) => a.startTicks - b.startTicks)[0]?.pid;
}
