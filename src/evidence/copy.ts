import type { Copy } from '../model/observation.ts';
import type { ReadLimits } from '../model/reading.ts';
import type { S3Location } from '../net/s3.ts';
import type { Bounds, Reading } from './collector.ts';
import { readFile } from './file.ts';
import { type HttpCheck, type HttpReading, httpCollector, readHttp } from './http.ts';
import { observe } from './observe.ts';
import { readObject } from './s3.ts';

const ABSENT_STATUSES = new Set([404, 410]);

export type CopySource = { file: string } | Pick<HttpCheck, 'http' | 'from'> | S3Location;

interface CopyReading extends Reading {
  values: Pick<Copy, 'lastModified' | 'fromCache'>;
}

/** Reads a document whole. It never rejects. One that is absent has no digest, and no failure either. */
export async function readCopy(source: CopySource, limits: ReadLimits): Promise<Copy> {
  const { read, ...subject } = readerOf(source);
  const { observation, seen } = await observe(subject, limits, read);
  if (seen === undefined) return { observation };
  const { lastModified, fromCache } = seen.values;
  return { observation, content: seen.content, lastModified, fromCache };
}

interface Reader {
  kind: string;
  resource: string;
  read(bounds: Bounds): Promise<CopyReading>;
}

function readerOf(source: CopySource): Reader {
  if ('file' in source) return { kind: 'file', resource: source.file, read: (bounds) => readFile(source.file, bounds) };
  if ('s3' in source) return { kind: 's3', resource: source.s3, read: (bounds) => readObject(source, bounds) };
  const resource = httpCollector.resource(source);
  return { kind: 'http', resource, read: async (bounds) => withoutErrorPage(await readHttp(source, bounds)) };
}

function withoutErrorPage(reading: HttpReading): HttpReading {
  const { status } = reading.values;
  if (status === 200) return reading;
  if (ABSENT_STATUSES.has(status)) return { values: { ...reading.values, lastModified: undefined } };
  return { ...reading, failure: { reason: 'unreadable', explanation: `The server answered ${status}.` } };
}
