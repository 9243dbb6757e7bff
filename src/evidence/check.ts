import * as z from 'zod';
import { durationSchema } from '../content/matcher.ts';
import { ReadFailure } from '../model/reading.ts';

/** What every check may have. */
export interface CheckOptions {
  /** Stands for the resource in results. */
  name?: string;
  /** A duration. The default is 10s, and 10m for a command. */
  timeout?: string;
  /** The most that is read. The default is 64 MiB. */
  maxBytes?: number;
}

export const textSchema = z.string().regex(/\S/, 'It must not be empty.');

export const checkOptionsShape = {
  name: textSchema.optional().describe('Stands for the resource in results.'),
  timeout: durationSchema
    .refine((duration) => Number.parseFloat(duration) !== 0, 'It must be above 0.')
    .optional()
    .describe('The deadline. The default is 10s, and 10m for a command.'),
  maxBytes: z.int().positive().optional().describe('The most that is read. The default is 64 MiB.'),
};

/** A value, or the name of the environment variable that holds it. */
export type Secret = string | { env: string };

export const secretSchema = z.union([
  textSchema,
  z.strictObject({ env: textSchema.describe('The variable that holds the value.') }),
]);

export function revealSecret(secret: Secret): string {
  if (typeof secret === 'string') return secret;
  const value = process.env[secret.env]?.trim();
  if (!value) throw new ReadFailure('unreachable', `The environment variable ${secret.env} is not set.`);
  return value;
}
