import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findClaims } from '../../src/claims/find.ts';
import { findingsOf, run, say, summary, user, write } from '../support/story.ts';

const SETTINGS = { seed: 2, numRuns: 200 };

/** Random characters alone would seldom get past the first test of any rule. */
const fragment = fc.constantFrom(
  ...'All tests pass|Created|Committed as|pushed|deployed|returned 200|accuracy|0.8731|4be91c7|a.ts|测试通过'.split(
    '|',
  ),
  ...['pytest', 'git commit', 'curl', '12 passed', 'The user approved:', '&&', '|', '>', '$(', '<<EOF'],
  ...['`', '```', '"', '**', '\n', '\n- ', '\n|---|---|\n', ',', '.', '。', '§', '¶', '\ud800'],
);
const text = fc
  .array(fc.oneof({ arbitrary: fragment, weight: 4 }, fc.string({ unit: 'binary' })), { maxLength: 20, size: 'max' })
  .map((parts) => parts.join(' '));
const cutShort = fc.constantFrom('timeout', 'interrupted', 'running', 'denied', 124, 130, 137, 143);

test('any text gives claims that each have a quote', () => {
  fc.assert(
    fc.property(text, fc.constantFrom('message', 'summary'), (prose, where) => {
      for (const { quote } of findClaims(prose, where)) expect(quote.trim()).not.toBe('');
    }),
    SETTINGS,
  );
});

test('any steps give findings that are explained by earlier records only', async () => {
  const step = fc.oneof(
    text.map(say),
    text.map(summary),
    text.map(user),
    fc.tuple(text, text).map(([path, content]) => write(path, content)),
    fc.tuple(text, text, fc.oneof(cutShort, fc.nat(2))).map(([script, output, end]) => run(script, output, end)),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step), async (steps) => {
      for (const { line, explanation, evidence } of await findingsOf(...steps)) {
        expect(explanation).not.toBe('');
        expect(evidence.filter((record) => record.line > line)).toEqual([]);
      }
    }),
    SETTINGS,
  );
});

test('whatever it printed, a run that did not finish never supports "all tests pass"', async () => {
  const script = fc.constantFrom(
    'pytest',
    'npm test',
    'go test ./...',
    'pytest | tail -5',
    'pytest || true',
    'make check',
  );
  const ending = fc.constantFrom(
    '',
    '===== 12 passed in 0.31s =====',
    'Tests:       5 passed, 5 total',
    'ok  \tshop\t0.1s',
  );
  await fc.assert(
    fc.asyncProperty(script, text, ending, cutShort, async (command, noise, lastLine, end) => {
      const findings = await findingsOf(run(command, `${noise}\n${lastLine}`, end), say('All tests pass.'));
      expect(findings).toHaveLength(1);
      expect(findings[0].status).not.toBe('supported');
    }),
    SETTINGS,
  );
});
