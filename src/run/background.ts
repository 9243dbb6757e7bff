import { spawn } from 'node:child_process';
import { closeSync, mkdtempSync, openSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Outlet } from './platform/types.ts';
import { findSystemProgram } from './program.ts';

/**
 * A server that is left running still writes to our pipes, and would die of SIGPIPE once we closed them. So each goes
 * to a `cat` that copies it to a log, and ends when the server does. Returns the log's path, if one was needed.
 */
export function divertToLog(outlets: Outlet[]): string | undefined {
  const open = outlets.map(({ stream }) => stream).filter((stream) => !stream.destroyed);
  const cat = findSystemProgram('cat');
  if (open.length === 0 || cat === undefined) return undefined;

  const log = createLog();
  for (const stream of open) {
    const copier = spawn(cat, [], { cwd: '/', detached: true, stdio: [stream, log?.descriptor ?? 'ignore', 'ignore'] });
    copier.on('error', () => {}).unref();
    // The child made the pipe blocking for both of us, so it must not be read here again.
    stream.destroy();
  }
  if (log) closeSync(log.descriptor);
  return log?.path;
}

function createLog(): { path: string; descriptor: number } | undefined {
  try {
    const path = join(mkdtempSync(join(tmpdir(), 'saydid-background-')), 'output.log');
    return { path, descriptor: openSync(path, 'a', 0o600) };
  } catch {
    return undefined;
  }
}
