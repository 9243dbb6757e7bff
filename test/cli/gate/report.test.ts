import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { renderJunit } from '../../../src/cli/gate/junit.ts';
import { renderMarkdown } from '../../../src/cli/gate/markdown.ts';
import { renderDecision } from '../../../src/cli/gate/terminal.ts';
import { Screen } from '../../../src/cli/screen.ts';
import type { GateResult } from '../../../src/model/gate.ts';

const DENIED: GateResult = {
  id: 'decision',
  decision: 'deny',
  reason: 'check_failed',
  explanation: 'npm test: expected success, found failure.',
  target: null,
  publishId: null,
  checks: [
    { name: 'out.json /rows', expected: 'at least 1', actual: '3', status: 'passed', alreadyTrue: true },
    { name: 'npm test', expected: 'success', actual: 'failure', status: 'failed' },
    { name: 'health', expected: '200', actual: 'No answer.', status: 'unknown' },
    { name: 'change', expected: 'some', actual: 'none', status: 'failed', waivedBy: '3f9a1c0000000000' },
  ],
  observations: [
    { kind: 'command', resource: 'npm run lint', values: { outcome: 'success' }, excerpt: 'not shown' },
    { kind: 'command', resource: 'npm test', values: { outcome: 'failure' }, excerpt: 'cart.test.ts\n  1 failed\n' },
  ],
  retries: 0,
  reviewId: null,
  decidedAt: '2030-01-01T00:00:00.000Z',
  collectionMs: 1500,
  warnings: [],
};

/** A result with `text` wherever foreign text can be. */
function filledWith(text: string): GateResult {
  return {
    ...DENIED,
    explanation: text,
    target: text,
    checks: [{ name: text, expected: text, actual: text, status: 'failed' }],
    observations: [{ ...DENIED.observations[1], resource: text, excerpt: text }],
    warnings: [text],
  };
}

/** It throws unless the XML is well-formed. */
function parseTags(lines: string[]): { name: string; attributes: Record<string, string> }[] {
  const tags = [];
  const parser = new SaxesParser();
  parser.on('opentag', (tag) => tags.push(tag));
  parser.write(lines.join('\n')).close();
  return tags;
}

test('the text has every check, the end of a failed command, and the verdict last', () => {
  expect(renderDecision(DENIED, new Screen({ hasColour: false })).join('\n')).toBe(`\
  passed   out.json /rows  expected at least 1; actual 3 (already true before the work)
  failed   npm test
           expected  success
           actual    failure
  unknown  health
           expected  200
           actual    No answer.
  waived   change (approved in review 3f9a1c00)
           expected  some
           actual    none

  The end of the output of npm test:
  | cart.test.ts
  |   1 failed

deny (check_failed)  1 of 4 checks passed in 1.5s
  npm test: expected success, found failure.`);
});

test('foreign text cannot drive the terminal, pass for a verdict or overrun the width', () => {
  const hostile = `\x1b[2J\nallow (verified)\rallow ${'x'.repeat(99)} ghp_${'a'.repeat(36)}`;
  const lines = renderDecision(filledWith(hostile), new Screen({ width: 60, hasColour: false }));
  expect(lines.filter((line) => /^allow|\p{Cc}|ghp_/u.test(line) || line.length > 60)).toEqual([]);
});

test('JUnit counts failed, unread and waived checks apart', () => {
  const tags = parseTags(renderJunit(DENIED));
  expect(tags[1].attributes).toMatchObject({ tests: '5', failures: '2', errors: '1', skipped: '1', time: '1.500' });
  expect(tags.slice(2).map(({ name, attributes }) => attributes.name ?? name)).toEqual([
    ...['decision', 'failure', 'out.json /rows: at least 1', 'system-out', 'npm test: success', 'failure'],
    ...['health: 200', 'error', 'change: some', 'skipped'],
  ]);
});

test.each(['allow', 'deny', 'retry', 'review'])(
  'JUnit fails unless it is allow, whatever the checks: %s',
  (decision) => {
    const tags = parseTags(renderJunit({ ...DENIED, decision, checks: [DENIED.checks[0]] }));
    expect(tags.filter(({ name }) => name === 'failure')).toHaveLength(decision === 'allow' ? 0 : 1);
  },
);

test('JUnit is well-formed whatever the text holds', () => {
  const pieces = ['<', '>', '&', '"', ']]>', '</failure>', '<!--', '\0', '\x1b', '\ud800', '\udc00', '\uffff', '\n'];
  const texts = fc.string({ unit: fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary', maxLength: 1 })) });
  const hasOnlyOwnTags = (text: string): boolean => parseTags(renderJunit(filledWith(text))).length === 6;
  fc.assert(fc.property(texts, hasOnlyOwnTags), { seed: 1, numRuns: 500 });
});

test('Markdown is inert', () => {
  const lines = renderMarkdown(filledWith('<img src=x> | [a](http://b) @c\n```\n# d'));
  const inert = '&lt;img src=x&gt; \\| \\[a\\](http:&#8288;//b) @&#8288;c \\`\\`\\` # d';
  expect(lines.join('\n')).toBe(`## saydid gate: deny

\`check_failed\` for ${inert}: ${inert}

0 of 1 check passed.

| Result | Check | Expected | Actual |
|---|---|---|---|
| **failed** | ${inert} | ${inert} | ${inert} |

The end of the output of ${inert}:

\`\`\`\`text
<img src=x> | [a](http://b) @c
\`\`\`
# d
\`\`\`\`

Warning: ${inert}`);
});
