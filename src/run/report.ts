import type { RunReport } from '../model/run.ts';
import { arbitrate, type Facts } from './arbiter.ts';
import type { Settings } from './options.ts';
import type { Output } from './output.ts';

/** The facts that decide a run, and the rest of what was seen. */
export type Account = Facts & Partial<Pick<RunReport, 'pid' | 'samples' | 'leftRunning' | 'background' | 'warnings'>>;

interface Circumstances {
  id: string;
  settings: Settings;
  /** The wall clock can jump, so the duration comes from the other. */
  startedAt: { wall: number; clock: number };
  output: Output;
}

/** As a shell would exit. */
const START_FAULT_CODES: Partial<Record<RunReport['reason'], number>> = { not_found: 127, not_executable: 126 };

export function toReport({ id, settings, startedAt, output }: Circumstances, account: Account): RunReport {
  const { outcome, reason, explanation, partial } = arbitrate(account);
  const durationMs = Math.round(performance.now() - startedAt.clock);
  const [stdout, stderr] = [output.stdout.read(), output.stderr.read()];
  return {
    id,
    outcome,
    reason,
    explanation,
    command: settings.command,
    cwd: settings.cwd,
    pid: account.pid ?? null,
    startedAt: new Date(startedAt.wall).toISOString(),
    endedAt: new Date(startedAt.wall + durationMs).toISOString(),
    durationMs,
    exitCode: account.exit?.exitCode ?? START_FAULT_CODES[reason] ?? null,
    signal: account.exit?.signal ?? null,
    stdout: stdout.text,
    // Whoever reads only the streams still learns why nothing ran.
    stderr: account.startFault ? `saydid: ${explanation}\n` : stderr.text,
    partial,
    streams: { stdout: stdout.size, stderr: stderr.size },
    samples: account.samples ?? [],
    masked: account.masked ?? [],
    artifacts: account.artifacts ?? [],
    limits: account.limits ?? [],
    leftRunning: account.leftRunning ?? [],
    background: account.background,
    kill: account.kill,
    diagnosis: account.diagnosis,
    warnings: [...(account.warnings ?? []), ...output.warnings],
  };
}
