import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Capture } from '../../src/run/capture.ts';
import { Sampler } from '../../src/run/sampler.ts';

test('however a stream is chunked, its head and tail are kept with no character cut', () => {
  const lengths = fc.integer({ min: 0, max: 20_000 });
  const chunkSizes = fc.integer({ min: 100, max: 120_000 });
  fc.assert(
    fc.property(lengths, chunkSizes, (length, chunkSize) => {
      const whole = Array.from({ length }, (_, index) => `${index}€😀`).join('');
      const bytes = Buffer.from(whole);
      const capture = new Capture();
      for (let start = 0; start < bytes.length; start += chunkSize)
        capture.add(bytes.subarray(start, start + chunkSize));

      const { text, size } = capture.read();
      const [head, tail = ''] = text.split(`\n[saydid: ${size.omittedBytes} bytes left out]\n`);
      expect(whole.startsWith(head) && whole.endsWith(tail)).toBe(true);
      expect(Buffer.byteLength(head + tail) + size.omittedBytes).toBe(bytes.length);
      expect(Buffer.byteLength(head + tail)).toBeGreaterThanOrEqual(Math.min(bytes.length, 65_528));
    }),
    { seed: 1, numRuns: 60, size: 'max' },
  );
});

test('the sampler keeps its latest samples in order, and CPU time never falls', () => {
  const sampler = new Sampler();
  for (let tick = 1; tick <= 200; tick += 1) {
    sampler.add([{ state: 'running', cpuMs: tick === 200 ? 0 : tick * 10, memoryBytes: 1 }], tick, 0);
  }
  expect(sampler.samples.map(({ elapsedMs }) => elapsedMs)).toEqual(
    Array.from({ length: 120 }, (_, index) => index + 81),
  );
  expect(sampler.samples.at(-1)?.cpuMs).toBe(1990);
});
