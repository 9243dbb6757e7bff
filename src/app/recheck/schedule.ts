import { COLLECTORS } from '../../evidence/collectors.ts';
import { findCollector } from '../../evidence/examine.ts';
import { parseDuration } from '../../model/duration.ts';
import type { Recheck, Target } from '../config/types.ts';
import { projectId } from '../gate/inquiry.ts';
import { tryAppend } from '../ledger/entries.ts';
import type { Project } from '../project.ts';
import { destinationIdOf } from '../publish/destination.ts';
import { jobIdOf, jobSubject, RECHECK_SCHEDULED, type ScheduledFacts, type ScheduledPayload } from './entries.ts';

export interface Allowed {
  /** The id of the publish, or of what the done checks saw. */
  about: string;
  decisionId: string;
  /** Undefined for the project's `done` checks. */
  target: Target | undefined;
}

/** Freezes each recheck as a job, so that a later edit to the config cannot call it off. A second `allow` adds none. */
export async function scheduleRechecks({ config, ledger }: Project, allowed: Allowed): Promise<void> {
  const { about, decisionId, target } = allowed;
  for (const recheck of (target ?? config).rechecks) {
    const facts: ScheduledFacts = {
      id: jobIdOf(about, recheck),
      about,
      decisionId,
      project: projectId(config),
      target: target?.name ?? null,
      destinationId: target ? destinationIdOf(target, config) : null,
      dueAt: new Date(Date.now() + parseDuration(recheck.after)).toISOString(),
      failures: 0,
    };
    const hasWebhook = config.webhook !== undefined;
    const payload: ScheduledPayload = { name: nameOf(recheck), recheck, folder: config.folder, hasWebhook };
    const entry = { type: RECHECK_SCHEDULED, subject: jobSubject(facts.id), facts, payload };
    await tryAppend(ledger, entry, { after: null });
  }
}

function nameOf(recheck: Recheck): string | undefined {
  const [, collector] = findCollector(COLLECTORS, recheck) ?? [];
  return recheck.name ?? collector?.resource(recheck);
}
