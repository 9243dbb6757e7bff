import { parseDuration } from '../../model/duration.ts';
import { SaydidError } from '../../model/errors.ts';

const DEFAULT_RETENTION = '30d';

/** In milliseconds. */
export function readRetention(retention: string = process.env.SAYDID_RETENTION || DEFAULT_RETENTION): number {
  if (retention === 'forever') return Number.POSITIVE_INFINITY;
  try {
    return parseDuration(retention);
  } catch (cause) {
    const problem = `"${retention}" is not a retention. Set SAYDID_RETENTION to a duration such as 30d, or to forever.`;
    throw new SaydidError('bad_usage', problem, { cause });
  }
}
