import { closeSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';

export type Chunks = AsyncIterable<Buffer>;

/** Enough to tell the format, and for most transcripts the session too. Discovery rarely reads more. */
const HEAD_BYTES = 24 * 1024;
const CHUNK_BYTES = 256 * 1024;

/** Reads synchronously, which saves a trip to the thread pool for each chunk, and lets the event loop run between. */
export async function* fileChunks(path: string): Chunks {
  const descriptor = openSync(path, 'r');
  try {
    for (let size = HEAD_BYTES; ; size = CHUNK_BYTES) {
      const chunk = Buffer.allocUnsafe(size);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
      if (length === CHUNK_BYTES) await setImmediate();
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Looks at the first bytes without using them up. The caller must iterate `chunks` or end them. */
export async function peek(source: Chunks): Promise<{ head: Buffer; chunks: AsyncIterableIterator<Buffer> }> {
  const iterator = source[Symbol.asyncIterator]();
  let head: Buffer = Buffer.alloc(0);
  while (head.length < HEAD_BYTES) {
    const next = await iterator.next();
    if (next.done) break;
    head = head.length === 0 ? next.value : Buffer.concat([head, next.value]);
  }
  return { head, chunks: prepend(head, iterator) };
}

/** Unlike a generator, it closes `rest` even when it is abandoned before its first item. */
export function prepend<Item>(first: Item, rest: AsyncIterator<Item>): AsyncIterableIterator<Item> {
  const waiting = [first];
  return {
    next: async () => (waiting.length > 0 ? { value: waiting.pop() as Item } : rest.next()),
    return: async () => (await rest.return?.()) ?? { done: true, value: undefined },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
