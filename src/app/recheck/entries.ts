import { canonicalJson } from '../../signing/canonical.ts';
import { sha256 } from '../../signing/keys.ts';
import type { Recheck } from '../config/types.ts';
import type { Supervisor } from '../ledger/supervisor.ts';

export const RECHECK_SCHEDULED = 'recheck.scheduled';
export const RECHECK_STARTED = 'recheck.started';
export const RECHECK_POSTPONED = 'recheck.postponed';
export const RECHECK_CLOSED = 'recheck.closed';

const ID_LENGTH = 20;

/** Every entry of a job but its last has these facts. */
export type Progress = {
  /** When it is to run. For one that has started: when another process may take it over. */
  dueAt: string;
  /** How often its evidence could not be read, or an attempt was cut short. */
  failures: number;
  /** The process that has started it. */
  supervisor?: Supervisor;
};

export type ScheduledFacts = Progress & {
  id: string;
  /** The id of the publish, or of what the done checks saw. */
  about: string;
  /** The `allow` that it follows up. */
  decisionId: string;
  project: string;
  target: string | null;
  destinationId: string | null;
};

export type ScheduledPayload = { name?: string; recheck: Recheck; folder: string; hasWebhook: boolean };

export type ClosedFacts = {
  /** `unreadable`: the evidence could not be had. `lost`: the ledger no longer says what to check. */
  outcome: 'passed' | 'failed' | 'unreadable' | 'lost' | 'superseded';
  reviewId: string | null;
};

/** It covers the whole definition, and so shows whether a definition is the one that was scheduled. */
export function jobIdOf(about: string, recheck: Recheck): string {
  const asStored: unknown = JSON.parse(JSON.stringify(recheck));
  return sha256(canonicalJson([about, asStored])).slice(0, ID_LENGTH);
}

export function jobSubject(id: string): string {
  return `recheck:${id}`;
}
