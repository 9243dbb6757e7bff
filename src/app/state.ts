import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import envPaths from 'env-paths';

/** State holds excerpts of transcripts, so only its owner may read it. */
export const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;

/** `$SAYDID_HOME`, or the platform's folder for a program's state. */
export function stateFolder(): string {
  const paths = envPaths('saydid', { suffix: '' });
  // env-paths calls Linux's state folder `log`. Other systems keep state with a program's data.
  const hasStateFolder = process.platform !== 'darwin' && process.platform !== 'win32';
  return resolve(process.env.SAYDID_HOME || (hasStateFolder ? paths.log : paths.data));
}

export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
}
