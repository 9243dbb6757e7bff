import type { GateResult } from '../../model/gate.ts';
import { projectId } from '../gate/inquiry.ts';
import { tryAppend } from '../ledger/entries.ts';
import type { Project } from '../project.ts';
import { type DecidedFacts, type DecidedPayload, type OpenedFacts, REVIEW_DECIDED, REVIEW_OPENED } from './entries.ts';

/** An `allow` gives a target, or the done checks, their retries back. Nobody need answer for their running out. */
export async function withdrawExhausted({ ledger, config }: Project, allowed: GateResult): Promise<void> {
  const facts: DecidedFacts = { state: 'withdrawn', by: 'saydid' };
  const payload: DecidedPayload = { note: `The gate has since allowed the work, in decision ${allowed.id}.` };
  const exhausted = { reason: 'retries_exhausted', project: projectId(config) };

  for await (const opened of ledger.entries({ type: REVIEW_OPENED, latestOfSubject: true, facts: exhausted })) {
    if ((opened.facts as OpenedFacts).target !== allowed.target) continue;
    // If a person answers first, their verdict stands.
    await tryAppend(
      ledger,
      { type: REVIEW_DECIDED, subject: opened.subject, facts, payload },
      { after: opened.sequence },
    );
  }
}
