import * as z from 'zod';
import type { Check } from '../../evidence/collectors.ts';
import { httpUrlSchema } from '../../net/url.ts';
import { checkSchema, recheckSchema } from './check.ts';
import { type HooksSettings, hooksSchema } from './hooks.ts';
import { type MonitorSettings, monitorSchema } from './monitor.ts';
import { type TargetSettings, targetSchema } from './target.ts';
import type { Recheck } from './types.ts';

/** What saydid.yaml holds. A section with nothing in it is null. */
export interface Settings {
  /** What must hold before work counts as finished. */
  done?: Check[] | null;
  /** Checked some time after the `done` checks pass. */
  rechecks?: Recheck[] | null;
  /** The only places that `publish` can write, by name. */
  targets?: Record<string, TargetSettings> | null;
  reviews?: { webhook?: string | { env: string } } | null;
  monitor?: MonitorSettings | null;
  hooks?: HooksSettings | null;
}

const targetNameSchema = z
  .string()
  .regex(/^[A-Za-z0-9][\w.-]{0,63}$/, 'Name a target with up to 64 letters, digits, dots, dashes and underscores.');

const variableSchema = z.strictObject({
  env: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, "Write the variable's name alone, such as SLACK_WEBHOOK.")
    .describe('The environment variable that holds the URL.'),
});

const reviewsSchema = z.strictObject({
  webhook: z.union([httpUrlSchema, variableSchema]).optional().describe('Told of each review that opens.'),
});

/** A new section is a line here, a field in `Settings` and in `Config`, and its defaults in `toConfig`. */
export const settingsSchema: z.ZodType<Settings> = z
  .strictObject({
    done: z.array(checkSchema).nullish().describe('What must hold before work counts as finished.'),
    rechecks: z.array(recheckSchema).nullish().describe('Checked some time after the done checks pass.'),
    targets: z.record(targetNameSchema, targetSchema).nullish().describe('The only places that publish can write.'),
    reviews: reviewsSchema.nullish().describe('How a person is asked for a verdict.'),
    monitor: monitorSchema.nullish().describe("How an agent's steps are watched."),
    hooks: hooksSchema.nullish().describe("What saydid does inside an agent's host."),
  })
  .meta({ title: 'saydid.yaml', description: "A project's checks, publishing targets and monitor." });
