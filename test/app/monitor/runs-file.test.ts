import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readRuns, readUnlabelledRuns } from '../../../src/app/monitor/runs-file.ts';
import { collect } from '../../ledger/support.ts';
import { scratchFolder, writeFile } from '../../support/scratch.ts';
import { toLines } from './records-support.ts';

const FIRST = {
  id: 'café',
  goal: 'Say "]" or }',
  steps: [{ tool: 'bash', input: 'echo \\' }],
  label: { success: true },
};
const RUNS = [FIRST, { id: 'b', goal: 'Wait', steps: [] }];
const LINES = toLines(RUNS);

const save = (content: string | Buffer): string => writeFile(join(scratchFolder(), 'runs.jsonl'), content);

test.each(
  Object.entries({
    plain: LINES,
    'no last line end': LINES.trimEnd(),
    'a BOM, CRLF and blank lines': `\ufeff${LINES.replaceAll('\n', '\r\n\r\n')}`,
    'two files joined, each with a BOM': RUNS.map((run) => `\ufeff${toLines([run])}`).join(''),
    'UTF-16': Buffer.from(`\ufeff${LINES}`, 'utf16le'),
    'UTF-16 big-endian': Buffer.from(`\ufeff${LINES}`, 'utf16le').swap16(),
    gzip: gzipSync(LINES),
    'a list on one line': JSON.stringify(RUNS),
    'an indented list': JSON.stringify(RUNS, null, 2),
    'indented runs, as jq prints them': RUNS.map((run) => JSON.stringify(run, null, 2)).join('\n'),
  }),
)('reads %s', async (_form, content) => {
  expect(await collect(readRuns(save(content)))).toEqual(RUNS);
});

test('reads runs that span many chunks, with characters across their edges', async () => {
  const runs = ['a', 'b', 'c'].map((id) => ({ id, goal: 'é€'.repeat(150_000), steps: [] }));
  expect(await collect(readRuns(save(toLines(runs))))).toEqual(runs);
});

test('takes numeric and missing ids, null fields and a label of 0', async () => {
  const file = save(
    toLines([
      { id: 0, goal: null, steps: [{ thought: null, tool: 'ls', exitCode: null }], label: null },
      { steps: [], label: { success: 0, stepModes: [null, ['repetition']] } },
    ]),
  );
  expect(await collect(readRuns(file))).toEqual([
    { id: '0', goal: '', steps: [{ tool: 'ls' }] },
    { id: 'run-2', goal: '', steps: [], label: { success: false, stepModes: { 1: ['repetition'] } } },
  ]);
});

test.each([
  ['{"steps": [}]', 'this run is not valid JSON ('],
  [
    '{"id": "cut", "steps": [{"tool": "ba',
    'this run is cut off, or lacks a quote or a bracket. Complete or remove it.',
  ],
  ['# a comment', 'this is not a JSON object. Write one run a line'],
  ['{"id": "a"}', '"steps" is missing. Write one run a line'],
  ['{"id": 12345678901234567890, "steps": []}', '"id" is neither text nor a whole number'],
  ['{"steps": [{}, {"exitCode": "1"}]}', `step 1: A step's "exitCode" must be a number.`],
  ['{"steps": [{"action": "ls", "observation": "a"}]}', 'step 0: "action" is not read.'],
  ['{"steps": [], "label": {"success": "false"}}', '"label.success" is neither true nor false.'],
  ['{"steps": [], "label": {"stepModes": {"1": "repetition"}}}', '"label.stepModes" does not map steps to lists.'],
])('names the file, the line and the fix for %s', async (line, message) => {
  const file = save(`${toLines([FIRST])}\n${line}\n${toLines([FIRST])}`);
  await expect(collect(readRuns(file))).rejects.toThrow(`${file}, line 3: ${message}`);
});

test('refuses a list that was cut off between two runs', async () => {
  await expect(collect(readRuns(save(`[${JSON.stringify(FIRST)},`)))).rejects.toThrow('the list of runs is cut off');
});

test('refuses a run of more than 64 MB', async () => {
  const file = save(gzipSync(`{"goal": "${'a'.repeat(65 << 20)}", "steps": []}`, { level: 1 }));
  await expect(collect(readRuns(file))).rejects.toThrow('line 1: this run does not end within 64 MB.');
});

test('says that a file is missing', async () => {
  await expect(collect(readRuns(join(scratchFolder(), 'none')))).rejects.toMatchObject({ code: 'not_found' });
});

test('does not look at a label that it was not asked for', async () => {
  const file = save(toLines([{ id: 'a', steps: [], label: 'nonsense', ended: 7, final: {} }]));
  expect(await collect(readUnlabelledRuns(file))).toEqual([{ id: 'a', goal: '', steps: [] }]);
});
