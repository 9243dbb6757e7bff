import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { MaskedFailure } from '../model/run.ts';

/** A script that logs the statuses which it would hide. */
export interface Probes {
  script: string;
  read(): MaskedFailure[];
  close(): void;
}

const MAX_LOG_BYTES = 4 * 1024 * 1024;
/** Linux takes no single argument longer than this. */
const MAX_SCRIPT_BYTES = 128 * 1024;

/** Undefined if the script hides nothing, cannot be probed safely, or has nowhere to keep its log. */
export async function addProbes(script: string): Promise<Probes | undefined> {
  const [{ probeScript }, { maskedFailures }] = await Promise.all([
    import('../shell/probe/rewrite.ts'),
    import('../shell/probe/read.ts'),
  ]);
  const log = openLog();
  const probed = log && probeScript(script, log.path);
  if (!log || !probed || Buffer.byteLength(probed.script) >= MAX_SCRIPT_BYTES) {
    log?.close();
    return undefined;
  }
  return { script: probed.script, read: () => maskedFailures(probed, log.read()), close: log.close };
}

function openLog(): { path: string; read(): string; close(): void } | undefined {
  const file = join(tmpdir(), `saydid-${randomUUID()}`);
  let descriptor: number;
  try {
    descriptor = openSync(file, 'wx+', 0o600);
  } catch {
    return undefined;
  }
  // Reached through /proc, the file needs no name, and so cannot be left behind.
  const isNameless = process.platform === 'linux';
  if (isNameless) rmSync(file);
  return {
    path: isNameless ? `/proc/${process.pid}/fd/${descriptor}` : file,
    read: () => {
      const bytes = Buffer.allocUnsafe(Math.min(fstatSync(descriptor).size, MAX_LOG_BYTES));
      return bytes.toString('utf8', 0, readSync(descriptor, bytes, { position: 0 }));
    },
    close: () => {
      closeSync(descriptor);
      if (!isNameless) rmSync(file, { force: true });
    },
  };
}
