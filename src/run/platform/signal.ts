import type { ProcessInfo } from '../../model/run.ts';

/** Signals the run's process group, which catches what was forked since the scan, and then each process once. */
export function signalEach(group: number, processes: ProcessInfo[], signal: 'SIGTERM' | 'SIGKILL'): void {
  // A second SIGTERM makes many programs skip their clean-up, so the group gets only the last resort.
  if (signal === 'SIGKILL') send(-group, signal);
  for (const { pid } of processes) send(pid, signal);
  // A stopped process would not act on SIGTERM.
  for (const { pid } of processes.filter(({ state }) => state === 'stopped')) send(pid, 'SIGCONT');
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has gone, or is another user's. The next scan shows which.
  }
}
