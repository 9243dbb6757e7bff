import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { attempt } from '../../model/attempt.ts';
import type { Assessment, Recovery } from '../../model/monitor.ts';
import { sha256 } from '../../signing/keys.ts';
import type { Timeline } from './timeline.ts';

export const MONITOR_INTERVENED = 'monitor.intervened';
export const MONITOR_SETTLED = 'monitor.settled';
export const MONITOR_ENDED = 'monitor.ended';
export const MONITOR_MARKED = 'monitor.marked';

const PROJECT_MARKERS = ['saydid.yaml', '.git'];
const PROJECT_DIGEST_LENGTH = 16;

/** All else is payload, so that it rolls off by age. */
export type MonitorFacts = { project: string };

export type InterventionPayload = { goal: string; assessment: Omit<Assessment, 'recovery'>; measures: number[] };

export type SettledPayload = { recovery: Recovery; discardedSteps: number };

export type EndPayload = {
  goal: string;
  timeline: Timeline;
  success?: boolean;
  /** By the step of the intervention, for those that had not settled. */
  discardedSteps: Record<string, number>;
};

const LIVE = 'monitor:';

/** The start of an id gives the start of the subject. */
export function liveSubject(runId: string): string {
  return LIVE + encodeURIComponent(runId);
}

export function liveRunId(subject: string): string {
  return decodeURIComponent(subject.slice(LIVE.length));
}

/** Tells apart the projects that share a ledger, without naming their folders. */
export function projectOf(cwd: string): string {
  const start = attempt(() => realpathSync(cwd)) ?? resolve(cwd);
  return sha256(projectRoot(start) ?? start).slice(0, PROJECT_DIGEST_LENGTH);
}

function projectRoot(folder: string): string | undefined {
  if (PROJECT_MARKERS.some((name) => existsSync(join(folder, name)))) return folder;
  return dirname(folder) === folder ? undefined : projectRoot(dirname(folder));
}
