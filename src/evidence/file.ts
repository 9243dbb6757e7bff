import { constants, type Stats } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import * as z from 'zod';
import { ReadFailure, readUpTo, tooLarge } from '../model/reading.ts';
import { errorCode } from '../model/system-error.ts';
import { type CheckOptions, checkOptionsShape, textSchema } from './check.ts';
import type { Bounds, Collector } from './collector.ts';
import {
  CONTRADICTS_ABSENCE,
  compareDocument,
  type DocumentReading,
  type DocumentRules,
  documentRulesShape,
  hasContentRules,
  isSatisfiable,
} from './document.ts';

const CHUNK_BYTES = 256 * 1024;

export interface FileCheck extends CheckOptions, DocumentRules {
  file: string;
}

export const fileCollector: Collector<FileCheck, DocumentReading> = {
  schema: z
    .strictObject({
      file: textSchema.describe('A path, relative to this file.'),
      ...checkOptionsShape,
      ...documentRulesShape,
    })
    .refine(isSatisfiable, CONTRADICTS_ABSENCE),
  resource: ({ file }) => file,
  observe: observeFile,
  compare: compareDocument,
};

export async function readFile(path: string, { maxBytes, signal }: Bounds): Promise<DocumentReading> {
  if ((await statFile(path)) === undefined) return { values: { path, exists: false } };

  // A FIFO that has just taken the file's place would otherwise block the call.
  const handle = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = onlyRegular(await handle.stat());
    if (stats.size > maxBytes) throw tooLarge(maxBytes);
    // A stream that is born aborted throws where nothing can catch it.
    signal.throwIfAborted();
    const stream = handle.createReadStream({ highWaterMark: CHUNK_BYTES, autoClose: false, signal });
    return { ...describeFile(path, stats), content: await readUpTo(stream, maxBytes) };
  } finally {
    await handle.close();
  }
}

/** A file of any size can be asked whether it exists and how old it is. */
async function observeFile(check: FileCheck, context: Bounds & { folder: string }): Promise<DocumentReading> {
  const path = resolve(context.folder, check.file);
  const stats = hasContentRules(check) ? undefined : await statFile(path);
  return stats && stats.size > context.maxBytes ? describeFile(path, stats) : readFile(path, context);
}

async function statFile(path: string): Promise<Stats | undefined> {
  try {
    return onlyRegular(await stat(path));
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

function onlyRegular(stats: Stats): Stats {
  if (stats.isFile()) return stats;
  const kind = stats.isDirectory() ? 'a folder' : 'a pipe, socket or device';
  throw new ReadFailure('unreadable', `It is ${kind}, not a file.`);
}

function describeFile(path: string, { size, mtime }: Stats): DocumentReading {
  const lastModified = mtime.toISOString();
  return { version: lastModified, values: { path, exists: true, bytes: size, lastModified } };
}
