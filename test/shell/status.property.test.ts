import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseScript } from '../../src/shell/parse.ts';
import { statusesOf } from '../../src/shell/status.ts';
import type { ScriptResult } from '../../src/shell/types.ts';

/** `step ID CODE` is a program that the parser knows nothing about. It reports to descriptor 3 that it ran. */
const HARNESS = `trap '' PIPE; step() { echo "$1" >&3; return "$2"; }; export -f step; exec bash -c "$1"`;

const step = fc.constantFrom('step @ 0', 'step @ 0', 'step @ 1', 'step @ 2');
const builtin = fc.constantFrom(
  ...['true', 'false', 'exit', 'exit 0', 'exit 3', 'exit $rc', 'exit $?', 'rc=$?', 'rc=0', 'rc=1'],
  ...['set -e', 'set +e', 'set -o pipefail', 'set -euo pipefail', '[ $? -eq 0 ]', '[[ $rc -ne 0 ]]'],
  ...['echo marker@', 'echo marker@', 'echo shared', 'echo OK', 'echo $?', 'echo "exit=$?"', 'echo "rc@=$rc"'],
  ...[`echo "first@=\${PIPESTATUS[0]}"`, `rc=\${PIPESTATUS[0]}`, 'echo hidden@ >/dev/null', 'echo aloud@ >&2'],
);

/** `A`, `B` and `C` stand for lists of commands. */
const COMPOUNDS = [
  '( A )',
  '{ A; }',
  '{ A; } >/dev/null',
  '{ { A; } & }',
  'if A; then B; fi',
  'if A; then B; else C; fi',
  'for n in once; do A; done',
  'for n in $(echo 1); do A; done',
  'case x in x) A;; esac',
  '{ run() { A; }; run; }',
  'out=$( A )',
  ': "$( A )"',
  'bash -c QUOTED',
  'bash -eo pipefail -c QUOTED',
  'eval QUOTED',
];

const { list: script } = fc.letrec<Record<'command' | 'pipeline' | 'chain' | 'list', string>>((tie) => ({
  command: fc.oneof(
    { maxDepth: 2, depthIdentifier: 'command' },
    { weight: 6, arbitrary: fc.oneof(step, builtin) },
    fc.tuple(fc.constantFrom(...COMPOUNDS), tie('list'), tie('list'), tie('list')).map(fill),
  ),
  pipeline: fc.oneof(
    { weight: 6, arbitrary: tie('command') },
    { weight: 2, arbitrary: fc.array(tie('command'), { minLength: 2, maxLength: 3 }).map((all) => all.join(' | ')) },
    tie('command').map((command) => `${command} | cat`),
    step.map((command) => `! ${command}`),
  ),
  chain: fc
    .tuple(tie('pipeline'), fc.array(fc.tuple(fc.constantFrom('&&', '&&', '||'), tie('pipeline')), { maxLength: 2 }))
    .map((parts) => parts.flat(2).join(' ')),
  list: fc.array(tie('chain'), { minLength: 1, maxLength: 3 }).map((chains) => chains.join('; ')),
}));

test('passed, failed and not_run agree with what Bash did', () => {
  let revealed = 0;
  const agreesWithBash = (template: string): void => {
    let id = 0;
    const text = `rc=0; ${template.replaceAll('@', () => String(id++))}`;
    const { exitCode, output, ran } = runInBash(text);
    const firstLine = output.slice(0, output.indexOf('\n') + 1);
    const results: ScriptResult[] = [
      { exitCode, output },
      { exitCode, output: firstLine, outputCut: 'end' },
      { output: firstLine },
    ];
    for (const { stepId, code, status } of results.flatMap((result) => revealedSteps(text, result))) {
      const ending = code === '0' ? 'passed' : 'failed';
      expect(status, `step ${stepId} of: ${text}`).toBe(ran.has(stepId) ? ending : 'not_run');
      revealed++;
    }
  };
  const numRuns = Number(process.env.PROPERTY_RUNS ?? 500);
  fc.assert(fc.property(script, agreesWithBash), { seed: 20_240_611, numRuns });
  // Calling everything hidden would pass too.
  expect(revealed).toBeGreaterThan(numRuns / 4);
});

function runInBash(text: string): { exitCode: number | undefined; output: string; ran: Set<string | undefined> } {
  const { status, stdout, output } = spawnSync('bash', ['-c', `exec 2>&1; ${HARNESS}`, 'bash', text], {
    encoding: 'utf8',
    env: { PATH: process.env.PATH },
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
  });
  return { exitCode: status ?? undefined, output: stdout, ran: new Set(output[3]?.split('\n')) };
}

function revealedSteps(text: string, result: ScriptResult): { stepId?: string; code?: string; status: string }[] {
  const invocations = parseScript(text);
  return statusesOf(invocations, result).flatMap((status, position) => {
    const [name, stepId, code] = invocations[position]?.argv ?? [];
    return name === 'step' && status !== 'hidden' && status !== 'suspect' ? [{ stepId, code, status }] : [];
  });
}

function fill([compound, ...lists]: [string, string, string, string]): string {
  const quoted = `'rc=0; ${lists[0].replaceAll("'", `'\\''`)}'`;
  return compound.replace(/QUOTED|[ABC]/g, (slot) => lists['ABC'.indexOf(slot)] ?? quoted);
}
