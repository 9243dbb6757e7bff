import { expect, test } from 'vitest';
import { parseScript } from '../../src/shell/parse.ts';
import { statusesOf } from '../../src/shell/status.ts';
import type { ScriptResult } from '../../src/shell/types.ts';

/** The statuses of the commands named `a` and `b`. */
function statuses(script: string, result: ScriptResult): string {
  const invocations = parseScript(script, '/app');
  return statusesOf(invocations, result)
    .filter((_, position) => /^[ab]$/.test(invocations[position]?.argv[0] ?? ''))
    .join(' ');
}

test.each<[script: string, exitCode: number | undefined, output: string, expected: string]>([
  ['a', 0, '', 'passed'],
  ['a', 1, '', 'failed'],
  ['a', undefined, '', 'hidden'],
  ['a', 143, '', 'suspect'],
  ['a && b', 0, '', 'passed passed'],
  ['a && b', 1, '', 'suspect suspect'],
  ['a; b', 1, '', 'hidden failed'],
  ['a; b', 137, '', 'hidden suspect'],
  ['a || b', 1, '', 'failed failed'],
  ['a || true', 0, '', 'hidden'],
  ['a || exit 1; b', 0, '', 'passed passed'],
  ['a &', 0, '', 'hidden'],
  ['! a', 0, '', 'failed'],
  ['out=$(a)', 1, '', 'failed'],
  ['echo "$(a)"', 0, '', 'hidden'],
  ['while c; do a; done', 0, '', 'hidden'],
  ['for n in 1 2; do a $n || exit 1; done', 0, '', 'passed passed'],
  ['a "unclosed', 2, '', 'suspect'],

  ['a | tail', 0, '', 'hidden'],
  ['set -o pipefail; a | tail', 0, '', 'passed'],
  ['set -o pipefail; a 2>&1 | tee log', 1, '', 'failed'],
  ['set -o pipefail; a | head', 1, '', 'suspect'],
  ['set -e; a; b', 0, '', 'passed passed'],
  ['set -e; a && c; b', 0, '', 'hidden passed'],
  ['set -e; (a; b) || exit 1', 0, '', 'hidden passed'],
  ["trap 'exit 0' EXIT; a", 0, '', 'hidden'],

  ['cd web && source .venv/bin/activate && mkdir -p out && a', 1, '3 failed', 'failed'],
  ['cd web && a', 1, 'bash: line 1: cd: web: No such file or directory', 'suspect'],
  ['cd web && a', 1, '(eval):cd:1: no such file or directory: web', 'suspect'],
  ['cd web 2>/dev/null && a', 1, '', 'suspect'],
  ['set -u; echo $X; a', 1, 'bash: line 1: X: unbound variable', 'suspect'],

  ['a; echo "exit=$?"', 0, 'exit=0', 'passed'],
  ['a; echo "exit=$?"; b; echo "exit=$?"', 0, 'exit=2\nexit=0\n', 'failed passed'],
  ["a; printf 'status %s\\n' $?", 0, 'status 1\n', 'failed'],
  ['a; echo $?', 0, '0\n1\n', 'failed'],
  ['a; echo $?; b', 0, '1\n0\n', 'hidden passed'],
  ['timeout 9 a; echo "exit=$?"', 0, 'exit=124', 'hidden'],
  ['a | tail; echo "exit=$?"', 0, 'exit=0', 'hidden'],
  [`a | tail; echo "exit=\${PIPESTATUS[0]}"`, 0, 'exit=1', 'failed'],
  ['a; rc=$?; b; exit $rc', 1, '', 'failed hidden'],
  ['a; if [ $? -eq 0 ]; then echo fine; else echo broken; fi', 0, 'broken', 'failed'],

  ['a && echo OK || echo FAILED', 0, 'OK', 'passed'],
  ['a && echo OK || echo FAILED', 0, 'OK\nFAILED', 'failed'],
  ['a && echo "lint is clean" && b', 1, 'lint is clean', 'passed failed'],
  ['a && echo "lint is clean" && b', 1, 'oops', 'failed not_run'],
  ['a && echo "lint is clean" && b', undefined, 'lint is clean', 'passed hidden'],
  ['a && echo "lint is clean" && b', undefined, '', 'hidden hidden'],
  ['a && echo PASS && b', 1, 'PASS\nFAIL', 'suspect suspect'],
  ['a || echo "a broke"', 0, '', 'passed'],
  ['a || echo "❌ a broke"', 0, '? a broke', 'hidden'],
  ['a || echo "a broke" > log', 0, '', 'hidden'],
  ['a | grep x || echo "No issues"', 0, 'No issues', 'hidden'],
  ['a; echo "All tests passed"', 0, 'All tests passed', 'hidden'],
])('%s, exit %s, printing %j: %s', (script, exitCode, output, expected) => {
  expect(statuses(script, { exitCode, output })).toBe(expected);
});

test('a message that is missing from cut output proves nothing', () => {
  expect(statuses('a || echo "a broke"', { exitCode: 0, output: '', outputCut: 'end' })).toBe('hidden');
});

test('a host that may ignore set -e leaves it in force only in a new shell', () => {
  const result = { exitCode: 0, output: '', mayIgnoreErrexit: true };
  expect(statuses('set -e; a; b', result)).toBe('hidden passed');
  expect(statuses('bash -c "set -e; a; b"', result)).toBe('passed passed');
});

test('follows a long chain to its end', () => {
  const invocations = parseScript(`${'a && '.repeat(20_000)}b`);
  expect(new Set(statusesOf(invocations, { exitCode: 0, output: '' }))).toEqual(new Set(['passed']));
});
