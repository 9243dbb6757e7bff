import type * as z from 'zod';
import { durationSchema } from '../../content/matcher.ts';
import { type Check, checkSchemas } from '../../evidence/collectors.ts';
import { oneKindOf } from './one-kind.ts';
import type { Recheck } from './types.ts';
import { validate } from './validate.ts';

/** Throws `bad_config`. */
export function parseCheck(input: unknown): Check {
  return validate(checkSchema, { source: 'The check', value: input });
}

export const checkSchema = oneKindOf<Check>('check', checkSchemas).meta({ id: 'check' });

const delayShape = { after: durationSchema.describe('How long after the gate allows the work this is checked.') };
const delayed = Object.entries<z.ZodObject>(checkSchemas).map(([kind, schema]) => [
  kind,
  schema.safeExtend(delayShape),
]);

export const recheckSchema = oneKindOf<Recheck>('check', Object.fromEntries(delayed)).meta({ id: 'recheck' });
