import { expect, test } from 'vitest';
import * as z from 'zod';
import { settingsSchema } from '../../../src/app/config/settings.ts';

test('saydid.schema.json is current (write it again with `npx vitest run test/app/config/schema -u`)', async () => {
  const schema = z.toJSONSchema(settingsSchema, { target: 'draft-7' });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../../saydid.schema.json');
});
