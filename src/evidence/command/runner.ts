import type { RunReport } from '../../model/run.ts';

/** What the command collector needs of the runner and of its record. Reports come with their secrets masked. */
export interface CommandRunner {
  run(script: string, options: { cwd: string; timeoutMs: number; signal: AbortSignal }): Promise<RunReport>;
  /** An earlier success that still says what a new run would, given that the working tree's digest is now `tree`. */
  findReusable(script: string, place: { cwd: string; tree: string }): Promise<RunReport | undefined>;
}
