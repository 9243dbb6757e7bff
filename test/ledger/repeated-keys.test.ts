import { expect, test } from 'vitest';
import { repeatsKey } from '../../src/ledger/repeated-keys.ts';
import { createLedger, tamper } from './support.ts';

test.each([
  [String.raw`{"a":1,"\u0061":1}`, true],
  ['[{"a":{"b":1,"b":2}}]', true],
  [String.raw`{ "a": "\":\\", "b": {"a": "\u003a"} }`, false],
])('%s repeats a key: %s', (json, repeats) => {
  expect(repeatsKey(json, JSON.parse(json))).toBe(repeats);
});

test('a key that is repeated in the database is a change', async () => {
  const { ledger, file } = await createLedger(2);
  tamper(file, `UPDATE entries SET facts = '{"kept":false,"kept":true}' WHERE sequence = 2`);
  expect((await ledger.verify()).problem).toMatchObject({ sequence: 2, reason: 'changed' });
});
