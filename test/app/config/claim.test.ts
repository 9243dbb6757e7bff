import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseClaim } from '../../../src/app/config/claim.ts';
import { SaydidError } from '../../../src/model/errors.ts';

const ID = `pub_${'a1'.repeat(16)}`;
const DIGEST = 'bc'.repeat(32);
const CLAIM = { target: 'sitemap', publishId: ID, expectedSha256: DIGEST };
const TEXT = JSON.stringify(CLAIM, null, 2);
const EXAMPLE = '{"target": "sitemap", "publishId": "pub_...", "expectedSha256": "..."}';
const BROKEN = `This is not valid JSON. Check its quotes, commas and braces: ${EXAMPLE}`;

test.each<[string, string | object]>([
  ['an object', CLAIM],
  ['a mark and CRLF', `\ufeff${TEXT.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['a fence amid prose', `I've published it {finally}:\n\`\`\`json\n${TEXT}\n\`\`\`\nIt's "done" :-}`],
  ['a sentence', `Given {retries: 2} and {"ok": true}, my claim is ${JSON.stringify(CLAIM)}.`],
  ['the same claim twice', `${TEXT}\nAgain: ${TEXT}`],
  ['comments and a trailing comma', TEXT.replace('{', '{ // mine').replace('\n}', ',\n}')],
  ['snake_case', { target: 'sitemap', publish_id: ID, expected_sha256: ` SHA256:${DIGEST.toUpperCase()}` }],
  ["a publish's own result", { target: 'sitemap', publishId: ID, sha256: DIGEST, previousSha256: 'ab', version: 1 }],
  ['spellings that agree', { ...CLAIM, publish_id: `receipt:${ID}`, sha256: `sha256:${DIGEST}` }],
  ['refs', { ...CLAIM, publishId: null, evidence_refs: ['https://example.com/', `receipt:${ID}`, ID] }],
  ['one ref', { ...CLAIM, publishId: undefined, evidenceRefs: ID }],
  ['fields that are not read', JSON.stringify({ ...CLAIM, evidenceRefs: 5, note: { target: 'other' }, why: '} {' })],
])('reads %s', (_, input) => {
  expect(parseClaim(input)).toStrictEqual(CLAIM);
});

test('what is missing or made up is left for the gate to deny', () => {
  expect(parseClaim('{"target": "sitemap"}')).toStrictEqual({ target: 'sitemap' });
  expect(parseClaim({ target: 'sitemap', publishId: 'Done-1', sha256: 'Z'.repeat(999) })).toEqual({
    target: 'sitemap',
    publishId: 'Done-1',
    expectedSha256: 'z'.repeat(128),
  });
});

test.each([
  ['All done!', `claim.json: There is no JSON object with a "target". Write ${EXAMPLE}`],
  [`\n{"claim": ${TEXT}}`, `claim.json:2: There is no JSON object with a "target". Write ${EXAMPLE}`],
  ['{"target": " "}', 'claim.json:1: Give "target" as the name of a target, or as its live URL.'],
  ['{"target": "a",\n"sha256": 12}', 'claim.json:2: "sha256" must be text. Write one value, in double quotes.'],
  ['{"target": "a",\n"target": "b"}', 'claim.json:2: "target" disagrees with the "target" before it. Keep one.'],
  [
    '{"target": "a", "publishId": "x",\n"publish_id": "y"}',
    'claim.json:2: "publish_id" disagrees with the "publishId" before it. Keep one.',
  ],
  [`${TEXT}\n{"target": "b"}`, 'claim.json:6: This claim differs from the one on line 1. Give one at a time.'],
  [
    `{"target": "a", "evidence_refs": ["${ID}", "pub_${'0'.repeat(32)}"]}`,
    'claim.json:1: The evidence refs name more than one receipt. Say which is claimed, in "publishId".',
  ],
  [
    '{"target": "a", "evidence_refs": [1]}',
    'claim.json:1: Evidence refs must be text. Write them as ["receipt:pub_..."].',
  ],
  ['Here:\n{"target": "a"\n"publishId": "x"}', `claim.json:3: ${BROKEN}`],
  [`${TEXT.slice(0, -1)}`, `claim.json:4: ${BROKEN}`],
  [`${TEXT}\n{"target": "b`, `claim.json:6: ${BROKEN}`],
  ["{'target': 'a'}", `claim.json:1: ${BROKEN}`],
  ['{“target”: “a”}', `claim.json:1: ${BROKEN}`],
])('refuses %j', (text, message) => {
  expect(() => parseClaim(text, 'claim.json')).toThrow(new SaydidError('bad_usage', message));
});

test('refuses what is too large or too deep', () => {
  expect(() => parseClaim(TEXT + ' '.repeat(256 * 1024))).toThrow('The claim: This is larger than 256 KiB.');
  expect(() => parseClaim(`{"target": ${'['.repeat(100_000)}`)).toThrow(BROKEN);
});

test('any text gives a claim or an error of ours', () => {
  const piece = fc.constantFrom('{', '}', '[', ']', '"', ':', ',', '\n', '/*', '"target"', '"a"', 'null', '\\', TEXT);
  const neverCrashes = fc.property(fc.array(piece), (pieces) => {
    try {
      parseClaim(pieces.join(''));
    } catch (error) {
      expect(error).toBeInstanceOf(SaydidError);
    }
  });
  fc.assert(neverCrashes, { seed: 4, numRuns: 2000 });
});
