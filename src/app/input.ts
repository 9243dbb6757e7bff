import { createReadStream } from 'node:fs';
import { SaydidError } from '../model/errors.ts';
import { errorCode, errorMessage } from '../model/system-error.ts';

/** Reads a file, or standard input for `-`. It stops as soon as it has more than `maxBytes`, which is enough to refuse. */
export async function readInput(path: string, maxBytes: number, fix: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > maxBytes) break;
    }
  } catch (cause) {
    const code = errorCode(cause) === 'ENOENT' ? 'not_found' : 'unreadable';
    const problem = `Cannot read "${path}": ${errorMessage(cause)}. ${fix}`;
    throw new SaydidError(code, problem, { cause });
  }
  return Buffer.concat(chunks);
}
