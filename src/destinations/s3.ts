import type { Destination, Look, Write, WriteResult } from '../model/destination.ts';
import type { Copy } from '../model/observation.ts';
import { errorMessage } from '../model/system-error.ts';
import type { HttpResponse } from '../net/http.ts';
import { describeS3Error, objectVersion, requestS3, type S3Location } from '../net/s3.ts';
import { contentTypeOf } from './content-type.ts';
import { CHANGED_MEANWHILE, refuseIfChanged, writeFailed } from './last-look.ts';

const MAX_ANSWER_BYTES = 65_536;
/** A condition that failed, or another conditional write that was under way. */
const CONFLICT_STATUSES = new Set([409, 412]);
const NOT_IMPLEMENTED = 501;

export interface S3Object {
  location: S3Location;
  /** The default follows from the key's extension. */
  contentType?: string;
}

/** Replaces an object on condition that it is still the baseline. `timeoutMs` is for each request. */
export function s3Destination({ location, contentType }: S3Object, look: Look, timeoutMs: number): Destination {
  async function write({ content, baseline }: Write): Promise<WriteResult> {
    // Some stores ignore the condition.
    const refusal = await refuseIfChanged(look, baseline);
    if (refusal) return refusal;

    const headers = { 'content-type': contentType ?? contentTypeOf(location.s3), ...conditionOf(baseline) };
    const limits = { timeoutMs, maxBytes: MAX_ANSWER_BYTES };
    try {
      return toWriteResult(await requestS3(location, { method: 'PUT', headers, body: content }, limits));
    } catch (error) {
      return { outcome: 'unknown', explanation: `The store did not answer the write. ${errorMessage(error)}` };
    }
  }

  return { timeoutMs: 2 * timeoutMs, look, write };
}

function conditionOf({ observation: { sha256, values } }: Copy): Record<string, string> {
  if (sha256 === null) return { 'if-none-match': '*' };
  return typeof values.etag === 'string' ? { 'if-match': values.etag } : {};
}

function toWriteResult(response: HttpResponse): WriteResult {
  const { status } = response;
  if (status >= 200 && status < 300) return { outcome: 'written', version: objectVersion(response) };

  const error = describeS3Error(response);
  // AWS answers NoSuchKey to an If-Match on an object that was deleted.
  if (CONFLICT_STATUSES.has(status) || error.endsWith('NoSuchKey')) return CHANGED_MEANWHILE;
  if (status < 500 || status === NOT_IMPLEMENTED) return writeFailed(`The store refused the write with ${error}.`);
  // A gateway's error can come after the object was stored.
  return { outcome: 'unknown', explanation: `The store answered the write with ${error}.` };
}
