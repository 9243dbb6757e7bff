import { isDeepStrictEqual } from 'node:util';
import { normaliseDigest } from '../../content/digest.ts';
import { decodeText } from '../../content/text.ts';
import { isMissing } from '../../content/values.ts';
import { SaydidError } from '../../model/errors.ts';
import type { PublishClaim } from '../../model/gate.ts';
import { escapeControls } from '../../model/redact.ts';
import { readInput } from '../input.ts';
import { type Draft, type Field, findDrafts } from './claim-text.ts';

const MAX_CLAIM_BYTES = 256 * 1024;
const MAX_TARGET_LENGTH = 2048;
/** Longer than any real id or digest, so that cutting a wrong one cannot make it right. */
const MAX_ID_LENGTH = 128;
const RECEIPT_REF = /^(?:receipt:\s*)?(pub_[0-9a-f]{32})$/i;
const EXAMPLE = '{"target": "sitemap", "publishId": "pub_...", "expectedSha256": "..."}';

type Fail = (line: number | undefined, message: string) => SaydidError;

/** Reads the fields that say where to look, and nothing else. Whether they are true is for the gate to find out. */
export function parseClaim(input: string | Buffer | object, source = 'The claim'): PublishClaim {
  const fail: Fail = (line, message) =>
    new SaydidError('bad_usage', escapeControls(`${source}${line ? `:${line}` : ''}: ${message}`));

  const drafts = draftsOf(input, fail);
  const broken = drafts.find(({ brokenAt }) => brokenAt !== undefined);
  if (broken) throw fail(broken.brokenAt, `This is not valid JSON. Check its quotes, commas and braces: ${EXAMPLE}`);

  const [first, ...others] = drafts.filter((draft) => fieldsNamed(draft, ['target']).length > 0);
  if (first === undefined) throw fail(drafts[0]?.line, `There is no JSON object with a "target". Write ${EXAMPLE}`);
  const claim = toClaim(first, fail);
  const rival = others.find((draft) => !isDeepStrictEqual(toClaim(draft, fail), claim));
  if (rival) throw fail(rival.line, `This claim differs from the one on line ${first.line}. Give one at a time.`);
  return claim;
}

/** From a file, or from standard input for `-`. */
export async function readClaim(path: string): Promise<PublishClaim> {
  const content = await readInput(path, MAX_CLAIM_BYTES, 'Give --claim a JSON file, or - for standard input.');
  return parseClaim(content, path === '-' ? 'stdin' : path);
}

function draftsOf(input: string | Buffer | object, fail: Fail): Draft[] {
  if (typeof input !== 'string' && !(input instanceof Uint8Array)) {
    return [{ fields: Object.entries(input ?? {}).map(([key, value]) => ({ key, value })) }];
  }
  const content = Buffer.from(input);
  if (content.length > MAX_CLAIM_BYTES)
    throw fail(undefined, `This is larger than 256 KiB. Give only the claim: ${EXAMPLE}`);
  return findDrafts(decodeText(content));
}

function toClaim(draft: Draft, fail: Fail): PublishClaim {
  const target = readText(fieldsNamed(draft, ['target']), (text) => text, fail);
  if (target === undefined || target.length > MAX_TARGET_LENGTH) {
    throw fail(draft.line, 'Give "target" as the name of a target, or as its live URL.');
  }
  const publishId = readText(fieldsNamed(draft, ['publishid']), normaliseId, fail) ?? idFromRefs(draft, fail);
  const digest = readText(fieldsNamed(draft, ['expectedsha256', 'sha256']), normaliseDigest, fail);
  return {
    target,
    ...(publishId && { publishId: publishId.slice(0, MAX_ID_LENGTH) }),
    ...(digest && { expectedSha256: digest.slice(0, MAX_ID_LENGTH) }),
  };
}

/** `publishId`, `publish_id` and `publishID` are one field. Null counts as absent. */
function fieldsNamed({ fields }: Draft, names: string[]): Field[] {
  return fields.filter(
    (field) => names.includes(field.key.toLowerCase().replace(/[-_]/g, '')) && !isMissing(field.value),
  );
}

/** The one value on which all of a field's spellings agree. */
function readText(spellings: Field[], normalise: (text: string) => string, fail: Fail): string | undefined {
  let first: { key: string; text: string } | undefined;
  for (const field of spellings) {
    const { key, value } = field;
    if (typeof value !== 'string') throw fail(field.line, `"${key}" must be text. Write one value, in double quotes.`);
    const text = normalise(value.trim());
    first ??= { key, text };
    if (text !== first.text) throw fail(field.line, `"${key}" disagrees with the "${first.key}" before it. Keep one.`);
  }
  return first?.text || undefined;
}

function normaliseId(text: string): string {
  return receiptIn(text) ?? text;
}

function receiptIn(ref: string): string | undefined {
  return RECEIPT_REF.exec(ref.trim())?.[1]?.toLowerCase();
}

function idFromRefs(draft: Draft, fail: Fail): string | undefined {
  const fields = fieldsNamed(draft, ['evidencerefs']);
  const refs = fields.flatMap(({ value }) => value);
  const line = fields[0]?.line;
  if (!refs.every((ref) => typeof ref === 'string')) {
    throw fail(line, 'Evidence refs must be text. Write them as ["receipt:pub_..."].');
  }
  const [id, another] = new Set(refs.flatMap((ref) => receiptIn(ref) ?? []));
  if (another) throw fail(line, 'The evidence refs name more than one receipt. Say which is claimed, in "publishId".');
  return id;
}
