import { readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt } from '../../../model/attempt.ts';

const MAX_LINKS = 40;

/** Where a write to a path would land. The file need not exist, and a link may lead to one that does not. */
export function landingOf(path: string, linksLeft = MAX_LINKS): string {
  const real = attempt(() => realpathSync.native(path));
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const entry = entryOf(path, linksLeft);
  const link = linksLeft > 0 ? attempt(() => readlinkSync(entry)) : undefined;
  return link === undefined ? entry : landingOf(resolve(dirname(entry), link), linksLeft - 1);
}

/** What removing a path would remove: the links above it are followed, and the last one is not. */
export function entryOf(path: string, linksLeft = MAX_LINKS): string {
  return join(landingOf(dirname(path), linksLeft), basename(path));
}

/** Also through a hard link. */
export function writesTo(path: string, file: string): boolean {
  if (landingOf(path) === landingOf(file)) return true;
  const [first, second] = [path, file].map((name) => attempt(() => statSync(name, { bigint: true })));
  return first !== undefined && first.nlink > 1n && first.ino === second?.ino && first.dev === second.dev;
}
