import { closeSync, lstatSync, openSync, readSync } from 'node:fs';
import { GAP } from './long-strings.ts';

const KEPT_AT_EACH_END = 512 * 1024;

/**
 * Reads a file that a host keeps beside a transcript, such as a long output, and drops the middle of a large one.
 * Links are not followed, since a shared folder of transcripts could point them anywhere.
 */
export function readSideFile(path: string): string | undefined {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    if (stats.size <= 2 * KEPT_AT_EACH_END) return readRange(path, 0, stats.size);
    return readRange(path, 0, KEPT_AT_EACH_END) + GAP + readRange(path, stats.size - KEPT_AT_EACH_END, stats.size);
  } catch {
    return undefined;
  }
}

export function readRange(path: string, start: number, end: number): string {
  const descriptor = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.toString('utf8', 0, readSync(descriptor, bytes, 0, bytes.length, start));
  } finally {
    closeSync(descriptor);
  }
}
