import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { parseClaim } from '../../app/config/claim.ts';
import { SaydidError } from '../../model/errors.ts';
import type { PublishClaim } from '../../model/gate.ts';
import { errorMessage } from '../../model/system-error.ts';

/** `-` is standard input. */
export async function readClaim(file: string): Promise<PublishClaim> {
  const source = file === '-' ? 'stdin' : file;
  const content = await (file === '-' ? buffer(process.stdin) : readFile(file)).catch((cause: unknown) => {
    const problem = `Cannot read the claim "${source}": ${errorMessage(cause)}`;
    throw new SaydidError('unreadable', `${problem}. Give --claim a JSON file, or - for standard input.`, { cause });
  });
  return parseClaim(content, source);
}
