import type * as z from 'zod';
import { type CommandCheck, commandCollector } from './command/collector.ts';
import { type FileCheck, fileCollector } from './file.ts';
import { type GitCheck, gitCollector } from './git.ts';
import { type HttpCheck, httpCollector } from './http.ts';
import { type S3Check, s3Collector } from './s3.ts';
import { type SqlCheck, sqlCollector } from './sql/collector.ts';

export type { CommandCheck, FileCheck, GitCheck, HttpCheck, S3Check, SqlCheck };

/** Something that must hold. Its kind is the one of the table's keys that it has. */
export type Check = FileCheck | CommandCheck | HttpCheck | GitCheck | SqlCheck | S3Check;

export const COLLECTORS = {
  file: fileCollector,
  command: commandCollector,
  http: httpCollector,
  git: gitCollector,
  sql: sqlCollector,
  s3: s3Collector,
};

export type CheckKind = keyof typeof COLLECTORS;

export const checkSchemas = Object.fromEntries(
  Object.entries(COLLECTORS).map(([kind, { schema }]) => [kind, schema]),
) as Record<CheckKind, z.ZodObject & z.ZodType<Check>>;
