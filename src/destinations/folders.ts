import { lstatSync, realpathSync } from 'node:fs';
import { mkdir, open } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { attempt } from '../model/attempt.ts';
import { errorCode } from '../model/system-error.ts';

/** If the path or any folder on the way to it is a symbolic link, a sentence that says so and gives the fix. */
export function describeSymlinkOnPath(path: string): string | undefined {
  const link = stepsTo(path).find((step) => attempt(() => lstatSync(step).isSymbolicLink()));
  if (link === undefined) return undefined;
  const realPath = attempt(() => join(realpathSync(link), relative(link, path)));
  const fix = `If that is meant, write the real path in the config${realPath ? `: ${realPath}` : '.'}`;
  return `${link} is a symbolic link, which could move the destination. ${fix}`;
}

/** Makes what is missing one folder at a time, so that each is on the disk before anything goes into it. */
export async function makeFolders(path: string): Promise<void> {
  const missing = stepsTo(path).filter((step) => !lstatSync(step, { throwIfNoEntry: false }));
  for (const folder of missing) {
    await mkdir(folder).catch((error: unknown) => {
      if (errorCode(error) !== 'EEXIST') throw error;
    });
    await syncFolder(dirname(folder));
  }
}

/** Puts a folder's names on the disk. Windows and some network file systems cannot. */
export async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const folder = await open(path, 'r');
  try {
    await folder.sync();
  } catch (error) {
    if (errorCode(error) !== 'EINVAL' && errorCode(error) !== 'ENOTSUP') throw error;
  } finally {
    await folder.close();
  }
}

/** `/a/b` gives `/a` and `/a/b`. */
function stepsTo(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [...stepsTo(parent), path];
}
