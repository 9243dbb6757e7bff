import type { IncomingMessage } from 'node:http';
import { promisify } from 'node:util';
import { ReadFailure, readUpTo, tooLarge } from '../model/reading.ts';
import { errorCode } from '../model/system-error.ts';

export const ACCEPTED_ENCODINGS = 'gzip, br';

/** An error page is no reason to call a small document too large. */
const ERROR_PAGE_BYTES = 256 * 1024;

type Decoder = (body: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;

export async function readBody(message: IncomingMessage, maxBytes: number): Promise<Buffer> {
  try {
    return await readUpTo(message, message.statusCode === 200 ? maxBytes : Math.max(maxBytes, ERROR_PAGE_BYTES));
  } catch (error) {
    if (error instanceof ReadFailure) throw error;
    throw new ReadFailure('unreadable', 'The answer broke off before its end.');
  }
}

/** The limit holds for the decoded size too. */
export async function decodeBody(body: Buffer, encoding: string | undefined, maxBytes: number): Promise<Buffer> {
  const name = encoding?.trim().toLowerCase() || 'identity';
  if (name === 'identity' || body.length === 0) return body;
  const decode = await findDecoder(name);
  if (decode === undefined) throw new ReadFailure('unreadable', `The answer has an unknown encoding: ${name}.`);

  try {
    return await decode(body, { maxOutputLength: maxBytes });
  } catch (error) {
    if (errorCode(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(maxBytes);
    throw new ReadFailure('unreadable', `The answer is not whole ${name} data.`);
  }
}

async function findDecoder(encoding: string): Promise<Decoder | undefined> {
  const { brotliDecompress, gunzip, inflate } = await import('node:zlib');
  if (encoding === 'gzip' || encoding === 'x-gzip') return promisify(gunzip);
  if (encoding === 'br') return promisify(brotliDecompress);
  return encoding === 'deflate' ? promisify(inflate) : undefined;
}
