import { lstatSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { attempt } from '../../model/attempt.ts';
import { SaydidError } from '../../model/errors.ts';
import { errorCode } from '../../model/system-error.ts';
import { CONFIG_NAME, type ConfigFile, foldersToRoot, MAX_CONFIG_BYTES, realFolder, tooLarge } from './search.ts';

const MISSPELT_NAMES = ['saydid.yml', '.saydid.yaml', '.saydid.yml'];

export function readFromDisk(cwd: string, given: string | undefined): ConfigFile {
  const path = given === undefined ? findConfig(cwd) : resolve(cwd, given);
  if (path === undefined) throw noConfig(cwd);
  return { source: path, folder: realFolder(dirname(path)), content: readConfig(path) };
}

/** The path of the file that governs a folder. Its folder is real, and the file itself may be a link. */
export function findConfig(cwd: string): string | undefined {
  return searchedFolders(cwd)
    .map((folder) => join(folder, CONFIG_NAME))
    .find(isThere);
}

/** Outside a repository nothing marks the project's edge, and a file in /tmp or above may be someone else's. */
function searchedFolders(cwd: string): string[] {
  const start = realFolder(cwd);
  return foldersToRoot(start) ?? [start];
}

function noConfig(cwd: string): SaydidError {
  const folders = searchedFolders(cwd);
  const misspelt = folders.flatMap((folder) => MISSPELT_NAMES.map((name) => join(folder, name))).find(isThere);
  const searched = folders.length > 1 ? `${folders[0]} or above it in the repository` : folders[0];
  const fix = misspelt ? `Rename ${misspelt} to ${CONFIG_NAME}.` : 'Create one, or give its path with --config.';
  return new SaydidError('not_found', `There is no ${CONFIG_NAME} in ${searched}. ${fix}`);
}

/** A dead link counts, so that it does not quietly hand over to a file further up. */
function isThere(path: string): boolean {
  return attempt(() => lstatSync(path, { throwIfNoEntry: false })) !== undefined;
}

export function readConfig(path: string): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile())
      throw new SaydidError('unreadable', `${path} is not a file. Give the path of a ${CONFIG_NAME}.`);
    if (stats.size > MAX_CONFIG_BYTES) throw tooLarge(path);
    return readFileSync(path);
  } catch (error) {
    if (error instanceof SaydidError) throw error;
    const code = errorCode(error);
    if (code === 'ENOENT' || code === 'ENOTDIR')
      throw new SaydidError('not_found', `${path} does not exist. Check the path.`);
    throw new SaydidError('unreadable', `${path} cannot be read (${code}). Check its permissions.`, { cause: error });
  }
}
