/** Windows. Only the first process is watched, and `taskkill` finds the rest when it is time to end them. */
import { spawnSync } from 'node:child_process';
import type { ProcessInfo } from '../../model/run.ts';
import { looseMark } from './lifeline.ts';
import type { Platform } from './types.ts';

const TASKKILL_DEADLINE_MS = 5000;

export const windows: Platform = {
  // Node puts its children in a job object that ends them when it dies.
  tether: () => ({ mark: looseMark(), addGroup: () => {}, release: () => {} }),
  wrap: ({ argv }) => argv,
  follow: (pid) => ({
    processes: () => (isAlive(pid) ? [describe(pid)] : []),
    // A console program cannot be asked to end, so both signals force it.
    signal: () => {
      spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { timeout: TASKKILL_DEADLINE_MS, windowsHide: true });
    },
  }),
};

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function describe(pid: number): ProcessInfo {
  return { pid, parentPid: process.pid, command: '', state: 'running', cpuMs: 0, memoryBytes: 0 };
}
