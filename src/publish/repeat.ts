import type { PublishResult } from '../model/publish.ts';
import { refuse, toPublished } from './results.ts';
import type { Publisher, Submission } from './types.ts';

/** The answer to a key that was used before. Undefined if its publish has yet to happen. */
export async function repeatReceipt(
  { journal, target }: Publisher,
  { hasKey, publishId, sha256 }: Submission,
): Promise<PublishResult | undefined> {
  const earlier = hasKey ? await journal.find(publishId) : undefined;
  if (earlier === undefined) return undefined;
  if (earlier.sha256 !== sha256 || earlier.target !== target) {
    const use = `This key was used to publish ${earlier.sha256} to ${earlier.target}.`;
    return refuse('key_reused', `${use} Give each new publish a new key.`);
  }
  if (earlier.signed === undefined) return undefined;

  const supersededBy = await journal.latestPublishId();
  if (supersededBy === publishId) return toPublished(earlier.signed);
  const warning = `This key's receipt is superseded by ${supersededBy}. To write this content again, use a new key.`;
  return { ...toPublished(earlier.signed, [warning]), supersededBy };
}
