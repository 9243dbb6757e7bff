import { describeSymlinkOnPath } from '../../destinations/folders.ts';
import { readCopy } from '../../evidence/copy.ts';
import { failedObservation } from '../../evidence/observe.ts';
import { SaydidError } from '../../model/errors.ts';
import type { Copy } from '../../model/observation.ts';
import { ReadFailure } from '../../model/reading.ts';
import { canonicalJson } from '../../signing/canonical.ts';
import { sha256 } from '../../signing/keys.ts';
import type { Config, Target } from '../config/types.ts';

const ID_LENGTH = 32;

/** The same for every target, in any project, that writes to the same place. */
export function destinationIdOf(target: Target, config: Config): string {
  return sha256(canonicalJson(placeOf(target, config))).slice(0, ID_LENGTH);
}

/** What the destination holds now, read from behind any cache. It never rejects. */
export async function readDestination(target: Target, config: Config): Promise<Copy> {
  const { publish, timeoutMs, maxBytes } = target;
  const limits = { timeoutMs, maxBytes };
  if ('s3' in publish) return readCopy(publish, limits);
  if ('file' in publish) return refuseSymlink(publish.file) ?? readCopy(publish, limits);
  // Asking for the plain live URL would fill the cache with the copy that is about to be replaced.
  const http = deployedUrlOf(target, config);
  return readCopy(http === target.live ? { http, from: 'origin' } : { http }, limits);
}

/** A deploy command does not say where it writes, so its destination is known by where it is read. */
export function deployedUrlOf({ name, origin, live }: Target, config: Config): string {
  const url = origin ?? live;
  if (url !== undefined) return url;
  throw new SaydidError('bad_config', `${config.source}: the target ${name} deploys by a command. Give it "live".`);
}

function placeOf(target: Target, config: Config): object {
  const { publish } = target;
  if ('file' in publish) return { file: publish.file };
  if ('s3' in publish) return { s3: publish.s3, endpoint: publish.endpoint ? new URL(publish.endpoint).href : null };
  return { http: new URL(deployedUrlOf(target, config)).href };
}

function refuseSymlink(path: string): Copy | undefined {
  const explanation = describeSymlinkOnPath(path);
  if (explanation === undefined) return undefined;
  return {
    observation: failedObservation({ kind: 'file', resource: path }, new ReadFailure('out_of_scope', explanation)),
  };
}
