import { SaydidError } from '../model/errors.ts';
import { maskJson } from '../model/redact.ts';
import { ERASURE_TYPE } from './erasure.ts';
import type { NewEntry } from './types.ts';

/** Any store gives these characters back as it got them. */
const NAME = /^[\x21-\x7e]{1,200}$/;

/** Checks what a caller wants appended, and gives it as it will read back: plain JSON, with secrets masked. */
export function acceptEntry({ type, subject, facts, payload }: NewEntry): NewEntry {
  if (!isName(type) || !isName(subject)) {
    throw new SaydidError('bad_usage', "An entry's type and subject are 1 to 200 ASCII characters, with no spaces.");
  }
  if (type === ERASURE_TYPE) throw new SaydidError('bad_usage', `Only the ledger itself appends "${type}" entries.`);
  return {
    type,
    subject,
    facts: JSON.parse(JSON.stringify(facts)),
    ...(payload && { payload: maskJson(payload) }),
  };
}

function isName(value: unknown): boolean {
  return typeof value === 'string' && NAME.test(value);
}
