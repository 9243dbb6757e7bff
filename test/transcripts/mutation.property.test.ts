import { readdirSync, readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SaydidError } from '../../src/model/errors.ts';
import { readStream } from '../../src/transcripts/read.ts';
import { consume, fixture, jsonLines } from './support.ts';

type Container = Record<string, unknown>;

const FILES = readdirSync(fixture(''), { recursive: true, encoding: 'utf8' }).filter((name) => /\.jsonl?$/.test(name));
const TEXT_FIELDS = [
  'record',
  'text',
  'callId',
  'script',
  'output',
  'path',
  'added',
  'removed',
  'name',
  'cwd',
  'agent',
];
const OPTIONS = { seed: 20_261_225, numRuns: 60 };

const replacement = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(undefined, '__proto__', 'constructor', 1e99, [null]),
);

/** Every place in a value that can be given another value. */
function slotsOf(value: unknown): [Container, string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [[value as Container, key], ...slotsOf(child)]);
}

async function expectSoundReading(content: string | Buffer): Promise<void> {
  const reading = await readStream(Readable.from([content])).catch((error: unknown) => {
    // Any other refusal would be a reader's own exception in disguise.
    expect(error).toBeInstanceOf(SaydidError);
    expect(error).toMatchObject({ code: 'not_a_transcript' });
  });
  if (reading === undefined) return;
  const { steps, damage } = await consume(reading);
  expect(damage.files).toEqual([]);
  const unsound = steps.filter((step) => {
    const hasBadText = Object.entries(step).some(
      ([key, value]) => TEXT_FIELDS.includes(key) && typeof (value ?? '') !== 'string',
    );
    return hasBadText || !(step.line >= 1) || Number.isNaN(new Date(step.time ?? 0).getTime());
  });
  expect(unsound).toEqual([]);
}

test.each(FILES)('no value in any field breaks the reading of %s', async (name) => {
  const text = readFileSync(fixture(name), 'utf8');
  const isDocument = name.endsWith('.json');
  const mutations = fc.array(fc.tuple(fc.nat(), replacement), { minLength: 10, maxLength: 60, size: 'max' });
  const property = fc.asyncProperty(mutations, async (changes) => {
    const records: unknown[] = JSON.parse(`[${isDocument ? text : text.trim().split('\n').join()}]`);
    const slots = slotsOf(records);
    for (const [position, value] of changes) {
      const [container, key] = slots[position % slots.length] ?? [{}, ''];
      container[key] = value;
    }
    await expectSoundReading(isDocument ? JSON.stringify(records[0] ?? null, null, 2) : jsonLines(records));
  });
  await fc.assert(property, OPTIONS);
});

test.each(FILES.filter((name) => name.includes('incident')))(
  'no change of bytes breaks the reading of %s',
  async (name) => {
    const property = fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(), fc.constantFrom(...Buffer.from('"\\{}[],\n\0é')))),
      async (changes) => {
        const bytes = readFileSync(fixture(name));
        for (const [position, byte] of changes) bytes[position % bytes.length] = byte;
        await expectSoundReading(bytes);
      },
    );
    await fc.assert(property, OPTIONS);
  },
);
