import { randomUUID } from 'node:crypto';
import { sha256 } from '../signing/keys.ts';
import type { Draft, Submission } from './types.ts';

const ID_LENGTH = 32;

/** The bytes are copied, so that the caller cannot change them between the checks and the write. */
export function toSubmission(destinationId: string, source: Uint8Array | string, key: string | undefined): Submission {
  const content = Buffer.from(source);
  const publishId = `pub_${sha256(`${destinationId}\0${key ?? randomUUID()}`).slice(0, ID_LENGTH)}`;
  return { publishId, hasKey: key !== undefined, content, sha256: sha256(content) };
}

/** Whether an earlier attempt was this same publish. Without a key, only the target and the content can tell. */
export function isRerunOf(earlier: Draft, target: string, submission: Submission): boolean {
  if (submission.hasKey) return earlier.publishId === submission.publishId;
  return earlier.target === target && earlier.sha256 === submission.sha256;
}
