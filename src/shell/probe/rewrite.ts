import { canNoticeProbes } from './hazards.ts';
import { Plan } from './plan.ts';
import { readScript } from './script.ts';
import { SEEN } from './setting.ts';
import type { ProbedScript } from './types.ts';
import { visit } from './visit.ts';

export type { ProbedScript };

export interface ProbeOptions {
  /** Limits probes to the commands that it accepts, given without wrappers. A pipeline is probed as a whole. */
  only?: (argv: string[]) => boolean;
}

/** Linux refuses an argument of 128 KiB. */
const MAX_SCRIPT_BYTES = 120 * 1024;

/**
 * Adds probes that append the statuses which a script hides to `logPath`, an absolute path to an empty file.
 * Returns nothing if the script hides none, or cannot be probed without changing what it does.
 */
export function probeScript(source: string, logPath: string, options: ProbeOptions = {}): ProbedScript | undefined {
  // A newline in the path would shift the script's line numbers.
  if (logPath.includes('\n') || !fitsInArgument(source)) return undefined;
  try {
    const probed = addProbes(source, logPath, options);
    return probed && fitsInArgument(probed.script) && readScript(probed.script) ? probed : undefined;
  } catch (error) {
    // Nesting deep enough to overflow the stack. The script can still run as it is.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function addProbes(source: string, logPath: string, { only }: ProbeOptions): ProbedScript | undefined {
  const script = readScript(source);
  if (!script) return undefined;
  const plan = new Plan(logPath);
  visit(script.body, {
    script,
    placement: { offset: 0, escape: (text) => text },
    plan,
    selects: only ?? (() => true),
    visited: new Set(),
    fate: SEEN,
    isRetried: false,
    isSilenced: false,
    earlyReaders: [],
  });
  if (plan.probes.length === 0 || canNoticeProbes(script)) return undefined;
  return { script: plan.applyTo(source), probes: plan.probes };
}

function fitsInArgument(script: string): boolean {
  return Buffer.byteLength(script) <= MAX_SCRIPT_BYTES;
}
