import { expect, test } from 'vitest';
import { diagnoseProcess } from '../../../src/app/diagnose.ts';
import { renderDiagnosis } from '../../../src/cli/run/diagnosis.ts';
import type { DiagnosedProcess } from '../../../src/model/run.ts';

function member(pid: number, parentPid: number, changes: Partial<DiagnosedProcess> = {}): DiagnosedProcess {
  const info = { pid, parentPid, command: 'sleep 9', state: 'sleeping', cpuMs: 0, memoryBytes: 0 } as const;
  return { ...info, wait: 'sleep', explanation: 'sleeping', descriptors: [], ...changes };
}

test('shows the cause, the tree, and shared descriptors beyond the standard three', () => {
  const descriptors = [
    { number: 1, target: 'pipe:[7]', inherited: true },
    { number: 3, target: '/app/db.lock', inherited: true },
    { number: 4, target: '/app/log', inherited: false },
  ];
  const processes = [member(10, 1), member(11, 10, { descriptors }), member(12, 1)];
  expect(renderDiagnosis({ explanation: 'The cause.', processes })).toEqual([
    'The cause.',
    '',
    '  10  sleep 9',
    '      sleeping',
    '    11  sleep 9',
    '        sleeping',
    '        shares /app/db.lock (fd 3)',
    '  12  sleep 9',
    '      sleeping',
  ]);
});

test('masks secrets and spells out control characters', () => {
  const processes = [member(10, 1, { command: 'deploy --token hunter2hunter2 \x1b[2J\nnext' })];
  expect(renderDiagnosis({ explanation: 'on \x07', processes }).slice(0, 3)).toEqual([
    'on \\x07',
    '',
    '  10  deploy --token [secret] \\x1b[2J next',
  ]);
});

test('cuts a large tree short', () => {
  const processes = Array.from({ length: 100 }, (_, index) => member(index + 10, 1));
  expect(renderDiagnosis({ explanation: '', processes }).at(-1)).toBe('  and 60 more (--json lists all)');
});

test('other systems are told that it needs Linux', () => {
  expect(() => diagnoseProcess(1, 'darwin')).toThrow('saydid diagnose works only on Linux, because it reads /proc.');
});
