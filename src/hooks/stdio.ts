import { readSync, writeSync } from 'node:fs';
import { errorCode } from '../model/system-error.ts';

const CHUNK_BYTES = 256 * 1024;
const MAX_INPUT_BYTES = 64 * 1024 * 1024;

/** Without Node's streams, which take longer to load than a hook takes to run. */
export function readInput(): string {
  const chunks: Buffer[] = [];
  for (let total = 0; total <= MAX_INPUT_BYTES; ) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const size = whenReady(() => readSync(0, chunk));
    if (size === 0) break;
    chunks.push(chunk.subarray(0, size));
    total += size;
  }
  return Buffer.concat(chunks).toString();
}

export function writeOutput(text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) written += whenReady(() => writeSync(1, bytes, written));
}

/** A host may hand over descriptors that do not block. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
