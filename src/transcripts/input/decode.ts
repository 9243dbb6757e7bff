import { pipeline, type Transform } from 'node:stream';
import zlib from 'node:zlib';
import { type Chunks, peek } from './chunks.ts';
import { Refusal } from './refusal.ts';

const GZIP = Buffer.from([0x1f, 0x8b]);
const ZSTANDARD = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
const UTF8_MARK = Buffer.from([0xef, 0xbb, 0xbf]);

/** A byte order mark, or an opening brace in that encoding. PowerShell's `>` writes UTF-16. */
const UTF16_STARTS = new Map([
  ['fffe', 'utf-16le'],
  ['7b00', 'utf-16le'],
  ['feff', 'utf-16be'],
  ['007b', 'utf-16be'],
]);

/** Undoes compression and text encodings, so that what follows sees plain UTF-8 with no byte order mark. */
export async function decode(source: Chunks, path: string): ReturnType<typeof peek> {
  const stored = await peek(source);
  const decompressor = decompressorFor(stored.head);
  if (decompressor === 'unavailable') {
    await stored.chunks.return?.();
    throw new Refusal({ path, code: 'unreadable', cause: 'is compressed with zstd, which needs Node 22.15 or later' });
  }
  // Errors reach the reader through the stream's iterator, so the callback has nothing to do.
  const plain = decompressor ? await peek(pipeline(stored.chunks, decompressor, () => {})) : stored;
  const encoding = UTF16_STARTS.get(plain.head.toString('hex', 0, 2));
  if (encoding === undefined && !startsWith(plain.head, UTF8_MARK)) return plain;
  return peek(transcode(plain.chunks, encoding ?? 'utf-8'));
}

function decompressorFor(head: Buffer): Transform | 'unavailable' | undefined {
  // With this flush mode an archive that was cut off still gives up what it holds.
  if (startsWith(head, GZIP)) return zlib.createGunzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH, chunkSize: 65_536 });
  if (!startsWith(head, ZSTANDARD)) return undefined;
  const { createZstdDecompress } = zlib as { createZstdDecompress?: () => Transform };
  return createZstdDecompress?.() ?? 'unavailable';
}

async function* transcode(chunks: Chunks, encoding: string): Chunks {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}

function startsWith(bytes: Buffer, prefix: Buffer): boolean {
  return prefix.equals(bytes.subarray(0, prefix.length));
}
