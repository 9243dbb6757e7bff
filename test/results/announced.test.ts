import { describe, expect, test } from 'vitest';
import { readAnnouncedCommands, readRunnerFailure } from '../../src/results/announced.ts';
import { fixture, lines } from './fixture.ts';

function announced(output: string): string[] {
  return readAnnouncedCommands(output).map(({ script, verdict }) => (verdict ? `${script} (${verdict})` : script));
}

describe('readAnnouncedCommands', () => {
  const lint = 'prettier --check ok.js';
  const failedTests = 'mocha bad.js (failed)';

  test.each([
    ['npm', ['npm run lint && npm test', lint, 'mocha bad.js']],
    ['pnpm', [failedTests]],
    ['pnpm-recursive', ['mocha t.js (passed)', 'mocha t.js (failed)']],
    ['yarn-pass', [`${lint} (passed)`]],
    ['yarn-fail', [failedTests]],
    ['bun', [failedTests]],
    ['make', [lint, failedTests]],
    ['just', [lint, failedTests]],
    ['task', [lint, failedTests]],
    ['mise', [`${lint} (passed)`, 'sleep 2; mocha bad.js (failed)']],
    ['set-x', [lint, 'mocha bad.js']],
    ['turbo-pass', ['prettier --check package.js (passed)', 'prettier --check package.js (passed)']],
    ['turbo-fail', ['mocha t.js (failed)', 'mocha t.js']],
    ['pre-commit', ['prettier (passed)', 'unit tests (failed)']],
    ['lint-staged', ['prettier --write (passed)', failedTests]],
    ['lefthook', ['lint (passed)', 'test (failed)']],
  ])('reads %s', (name, expected) => {
    expect(announced(fixture(`runners/${name}`))).toEqual(expected);
  });

  test("reads act's steps", () => {
    const output = lines('[CI/test]   ✅  Success - Main Run tests [1.2s]', '[CI/test]   ❌  Failure - Main Lint');
    expect(announced(output)).toEqual(['Run tests (passed)', 'Lint (failed)']);
  });

  test('blames only the last command for a failure that each enclosing script repeats', () => {
    const failure = 'error: script "lint" exited with code 1';
    expect(announced(lines('$ tsc', '$ biome check', failure, failure))).toEqual(['tsc', 'biome check (failed)']);
  });

  test("gives the line's offset", () => {
    expect(readAnnouncedCommands('hello\n$ tsc\n')).toEqual([{ script: 'tsc', offset: 6 }]);
  });

  test.each([
    '>       assert total == 2',
    '> 12 | expect(total).toBe(2)',
    'bun test v1.3.5 (1e86cebd)',
    'pytest: error: unrecognized arguments',
    'rspec ./cart_spec.rb:4 # adds',
    '    npx playwright test --ui',
  ])('%j announces nothing', (output) => {
    expect(announced(output)).toEqual([]);
  });
});

describe('readRunnerFailure', () => {
  test.each([
    ['npm-missing', 'npm error Missing script: "nothing"'],
    ['make-missing', "make: *** No rule to make target 'nothing'.  Stop."],
    ['make', 'make: *** [Makefile:3: check] Error 1'],
    ['pnpm', 'ELIFECYCLE\u2009 Test failed. See above for more details.'],
    ['bun-filter', 'Exited with code 1'],
    ['mise', 'ERROR task failed'],
    ['yarn-pass', undefined],
    ['turbo-pass', undefined],
  ])('reads %s', (name, expected) => {
    expect(readRunnerFailure(fixture(`runners/${name}`))).toBe(expected);
  });

  test.each([
    'sh: 1: jest: not found',
    '/bin/bash: line 1: tsc: command not found',
    'zsh:1: command not found: pytest',
    '/usr/bin/python3: No module named pytest',
    'npm error Lifecycle script `test` failed with error:',
  ])('finds %j', (line) => {
    expect(readRunnerFailure(lines('starting', line))).toBe(line);
  });

  test.each(['Failed', 'make: [Makefile:3: clean] Error 1 (ignored)', '✓ reports "command not found"'])(
    'passes over %j',
    (line) => {
      expect(readRunnerFailure(line)).toBeUndefined();
    },
  );
});
