import { constants, type FileHandle, open } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { Damage, EmptyArchive, type Format, type Validator } from './damage.ts';
import { JsonValidator } from './json.ts';
import { looksLikeTar, TAR_BLOCK, TarValidator } from './tar.ts';

const CHUNK_BYTES = 256 * 1024;
const GZIP_MAGIC = '\x1f\x8b\x08';
const ZIP_MAGIC = 'PK\x03\x04';

const NAMES = {
  gzip: /\.(?:gz|tgz)$/i,
  zip: /\.(?:zip|jar|war|whl|docx|xlsx|pptx)$/i,
  tar: /\.(?:tar|tar\.gz|tgz)$/i,
  json: /\.(?:json|jsonl|ndjson|geojson|ipynb|har|sarif)(?:\.gz)?$/i,
};

/** Reads a file to its end, and throws `Damage` unless it is whole. Gives its format, if it has one that we know. */
export async function checkWhole(path: string, signal: AbortSignal): Promise<Format | undefined> {
  // If a FIFO has taken the file's place, opening it must not wait for a writer.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(TAR_BLOCK), 0, TAR_BLOCK, 0);
    const head = buffer.subarray(0, bytesRead);
    const magic = head.toString('latin1');

    if (magic.startsWith(GZIP_MAGIC) || NAMES.gzip.test(path)) return await checkGzip(file, path, signal);
    if (magic.startsWith(ZIP_MAGIC) || NAMES.zip.test(path)) {
      const { checkZip } = await import('./zip.ts');
      return await checkZip(file, signal);
    }
    const validator = validatorFor(path, head);
    if (validator === undefined) return undefined;
    for await (const chunk of chunksOf(file, signal)) validator.write(chunk);
    return validator.end();
  } finally {
    await file.close();
  }
}

/** zlib checks the length and checksum of each member. What comes out is checked in turn, if it is tar or JSON. */
async function checkGzip(file: FileHandle, path: string, signal: AbortSignal): Promise<Format> {
  let content: Validator | undefined;
  const checkContent = async (chunks: AsyncIterable<Buffer>): Promise<void> => {
    let isFirst = true;
    for await (const chunk of chunks) {
      if (isFirst) content = validatorFor(path, chunk);
      isFirst = false;
      content?.write(chunk);
    }
    if (isFirst) throw new EmptyArchive();
  };

  try {
    await pipeline(chunksOf(file, signal), createGunzip({ chunkSize: CHUNK_BYTES }), checkContent, { signal });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'Z_BUF_ERROR') throw new Damage('gzip', 'it is cut short');
    throw code === 'Z_DATA_ERROR' ? new Damage('gzip', message) : error;
  }
  return content?.end() === 'tar' ? 'tar.gz' : 'gzip';
}

/** JSON is told only by name: a log that starts with "[" is not broken JSON. */
function validatorFor(path: string, head: Buffer): Validator | undefined {
  if (looksLikeTar(head) || NAMES.tar.test(path)) return new TarValidator();
  return NAMES.json.test(path) ? new JsonValidator() : undefined;
}

/** Stops at the size that the file has now, so that a writer that is still at work cannot keep us reading. */
async function* chunksOf(file: FileHandle, signal: AbortSignal): AsyncGenerator<Buffer> {
  const { size } = await file.stat();
  for (let position = 0; position < size; ) {
    signal.throwIfAborted();
    const length = Math.min(CHUNK_BYTES, size - position);
    const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}
