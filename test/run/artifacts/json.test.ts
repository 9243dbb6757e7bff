import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Damage } from '../../../src/run/artifacts/damage.ts';
import { JsonValidator } from '../../../src/run/artifacts/json.ts';

function verdictOn(content: string | Buffer, chunkBytes = 3): string {
  const bytes = Buffer.from(content);
  const validator = new JsonValidator();
  try {
    for (let start = 0; start < bytes.length; start += chunkBytes) {
      validator.write(bytes.subarray(start, start + chunkBytes));
    }
    return validator.end();
  } catch (error) {
    if (error instanceof Damage) return error.message;
    throw error;
  }
}

function parses(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

test.for([
  ['{\r\n  "a": [1, -2.5e+3, true, null, "\\u00e9\\\\"]\r\n}\r\n\r\n', 'JSON'],
  ['42', 'JSON'],
  ['\ufeff{"é": 1}', 'JSON'],
  ['{"loss": NaN, "best": -Infinity}', 'JSON'],
  ['{"a": 1}\r\n\r\n[2]\n"three"', 'JSON Lines'],
  ['{"a": 1}\n{"a": ', 'it is cut short'],
  ['{"a": 1}\n{"a": \n{"a": 3}\n', 'line 2 is not valid'],
  ['{"a": 1}{"a": 2}', 'line 1 is not valid'],
  ['{\n}\n{\n}\n', 'line 3 is not valid'],
  ['[1,\n]', 'line 2 is not valid'],
  ['{"a": 1}\nDone.\n', 'line 2 is not valid'],
  ['{"a": 1}\0\0\0\0', 'line 1 is not valid'],
  [' \n', 'it holds only white space'],
] as const)('%j: %s', ([text, verdict]) => {
  expect(verdictOn(text)).toBe(verdict);
});

test('reads UTF-16 with a byte-order mark', () => {
  const littleEndian = Buffer.from('\ufeff{"a": "∢"}\r\n', 'utf16le');
  expect(verdictOn(littleEndian)).toBe('JSON');
  expect(verdictOn(Buffer.from(littleEndian).swap16())).toBe('JSON');
  expect(verdictOn(littleEndian.subarray(0, 12))).toBe('it is cut short');
});

test('a document is whole, and cut short at every byte before its end', () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'binary', maxDepth: 3 }), fc.nat(2), (value, indent) => {
      const bytes = Buffer.from(JSON.stringify({ value }, null, indent));
      expect(verdictOn(bytes)).toBe('JSON');
      for (let length = 1; length < bytes.length; length += 1) {
        expect(verdictOn(bytes.subarray(0, length), 64)).toBe('it is cut short');
      }
    }),
    { numRuns: 50 },
  );
});

test('agrees with JSON.parse on a damaged line, however it is split', () => {
  const insertion = fc.string({ unit: fc.constantFrom(...'{}[]:,"\\ \t01-+.eu'), maxLength: 2 });
  const chunkBytes = fc.integer({ min: 1, max: 20 });
  fc.assert(
    fc.property(
      fc.json({ maxDepth: 3 }),
      fc.nat(),
      fc.nat(2),
      insertion,
      chunkBytes,
      (json, at, removed, added, size) => {
        const text = [...json].toSpliced(at % json.length, removed, added).join('');
        expect(verdictOn(text, size) === 'JSON').toBe(parses(text));
      },
    ),
    { numRuns: 3000 },
  );
});
