import type { Envelope } from '../../model/receipt.ts';

export const PUBLISH_STARTED = 'publish.started';
export const PUBLISH_COMPLETED = 'publish.completed';
export const PUBLISH_FAILED = 'publish.failed';

/** In the facts of each of the three, so that a query can find them. */
export type PublishFacts = { publishId: string; target: string; sha256: string };

export type CompletedFacts = PublishFacts & { envelope: Envelope };

/** Only the publisher appends under this subject: its latest entry says whose turn it is. */
export function subjectOf(destinationId: string): string {
  return `target:${destinationId}`;
}
