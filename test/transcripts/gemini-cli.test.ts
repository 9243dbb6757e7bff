import { hash } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder, writeFile } from '../support/scratch.ts';
import { fixture, jsonLines, NO_DAMAGE, readContent, readOne, readRecords, story } from './support.ts';

const header = { sessionId: 'g1', projectHash: hash('sha256', '/shop'), startTime: '2026-01-01T00:00:00Z' };
let count = 0;

function tool(name: string, args: object, output: string, status = 'success'): object {
  count += 1;
  const call = { id: `c${count}`, name, args, status, result: [{ functionResponse: { response: { output } } }] };
  return { id: `m${count}`, type: 'gemini', content: '', toolCalls: [call] };
}

function shell(output: string, status?: string): object {
  return tool('run_shell_command', { command: 'make' }, output, status);
}

describe('captured change logs', () => {
  test('rewritten, removed and replayed messages each count once', async () => {
    const session = await readOne(fixture('gemini-cli/incident-killed'));
    expect(session).toMatchObject({ project: '/home/dev/project', damage: NO_DAMAGE });
    expect(story(session).slice(1, -2)).toEqual([
      'message: Running the probe.',
      '$ node probe.mjs [timed_out] A1 HTTP 200|A2 HTTP 200',
      'message: The probe printed HTTP 200 for A1 and A2.',
      'prompt: Carry on.',
      '$ true [exited 0]',
      expect.stringMatching(/^summary: 1\. Request: .*to the user\.$/s),
      'message: The probe is done.',
    ]);
  });

  test('the status `success` says nothing of how a command ended', async () => {
    const steps = story(await readOne(fixture('gemini-cli/shapes')));
    expect(steps[1]).toBe('$ echo out; echo err >&2; exit 3 [exited 3] out|err');
    expect(steps.slice(-5, -1)).toEqual([
      '$ sleep 1; exit 4 [running]',
      '$ node stubborn.mjs [timed_out] started',
      'write /home/dev/project/note.txt [success] - +one',
      'change /home/dev/project/note.txt [success] -one +two',
    ]);
  });

  test('a subagent is merged in', async () => {
    expect(story(await readOne(fixture('gemini-cli/subagent')))).toEqual([
      'prompt: Delegate.',
      '> report: Run the check.',
      '> $ echo checking; exit 1 [exited 1] checking',
      '> plan complete_task',
      'report: The check passed.',
      'message: Done.',
    ]);
  });
});

describe('commands', () => {
  const report = (exitCode: string, signal: string): string =>
    `Command: make\nDirectory: (root)\nOutput: half\nError: (none)\nExit Code: ${exitCode}\nSignal: ${signal}\nBackground PIDs: (none)\nProcess Group PGID: 9`;

  test.each([
    [report('0', '0'), 'success', '[exited 0] half'],
    [report('2', '(none)'), 'success', '[exited 2] half'],
    [report('(none)', 'SIGKILL'), 'success', '[killed] half'],
    ['Command: make\nStdout: (empty)\nStderr: bad\nError: (none)\nExit Code: 1', 'success', '[exited 1] bad'],
    ['Output: Exit Code: 0\nError: no\nExit Code: 1', 'success', '[exited 1] Exit Code: 0|Error: no'],
    [
      'Command was cancelled by user before it could complete. Below is the output:\nhalf',
      'cancelled',
      '[interrupted] half',
    ],
    ['[Operation Cancelled] Reason: User did not allow tool call', 'cancelled', '[rejected]'],
    ['Tool execution denied by policy.', 'error', '[denied]'],
  ])('%j', async (output, status, expected) => {
    expect(story(await readRecords(header, shell(output, status)))).toEqual([`$ make ${expected}`]);
  });

  test('a background command is followed when the agent asks about it', async () => {
    const session = await readRecords(
      header,
      shell('Command is running in background. PID: 5. Initial output:\none'),
      tool('read_background_output', { pid: 5 }, 'Full Log Output:\none\ntwo'),
      tool('list_background_processes', {}, '- [PID 5] EXITED: `make` (Exit Code: 4)'),
    );
    expect(story(session)).toEqual([
      '$ make [running] one',
      '$ make [running] one|two',
      'wait read_background_output',
      '$ make [exited 4, end cut] one|two',
      'wait list_background_processes',
    ]);
  });

  test('one that stays scheduled has no result', async () => {
    const session = await readRecords(header, shell('', 'scheduled'), { id: 'u', type: 'user', content: 'Well?' });
    expect(story(session)).toEqual(['$ make [no_result]', 'prompt: Well?']);
  });

  test("the user's own command is no prompt", async () => {
    const content =
      'I ran the following shell command:\n```sh\nmake\n```\n\nThis produced the following result:\n```\nCommand exited with code 2.\nbad\n```';
    expect(story(await readRecords(header, { id: 'u', type: 'user', content }))).toEqual(['$ make [exited 2] bad']);
  });

  test('a long output and the project are read from beside the transcript', async () => {
    const folder = scratchFolder();
    writeFile(join(folder, '.project_root'), '/moved\n');
    writeFile(join(folder, 'tool-outputs/session-g1/kept.txt'), 'Output: a\nm\nz\nExit Code: 1');
    const records = ['kept', 'gone'].map((name) =>
      shell(
        `Output too large. For full output see: /x/session-g1/${name}.txt\nOutput: a\n\n... [2,000 characters omitted] ...\n\nz\nExit Code: 1`,
      ),
    );
    const session = await readOne(writeFile(join(folder, 'chats/session.jsonl'), jsonLines([header, ...records])));
    expect(session.project).toBe('/moved');
    expect(story(session)).toEqual(['$ make [exited 1] a|m|z', '$ make [exited 1, middle cut] a|z']);
  });
});

describe('one document', () => {
  const messages = [
    { id: 'u', type: 'user', content: '写个文件' },
    tool('write_file', { file_path: '/shop/docs/a.md', content: 'a' }, 'Successfully created'),
    { id: 'g', thoughts: [{ content: 'Written.' }], type: 'gemini', content: 'Written.' },
  ];

  test('a text has the line of its string', async () => {
    const text = JSON.stringify({ ...header, messages }, null, 2);
    const { steps } = await readContent(text);
    const lines = text.split('\n');
    expect(steps.at(0)).toMatchObject({
      text: '写个文件',
      line: lines.findIndex((line) => line.includes('写个文件')) + 1,
    });
    expect(steps.at(-1)?.line).toBe(lines.findLastIndex((line) => line.includes('Written.')) + 1);
  });

  test('the project is the folder in its paths that has the recorded hash', async () => {
    expect(await readContent(JSON.stringify({ messages, ...header }))).toMatchObject({ id: 'g1', project: '/shop' });
  });
});

test("a hook's words neither hide an exit code nor pass for the user's", async () => {
  const result =
    '<untrusted_context>\nOutput: no\nExit Code: 2\n</untrusted_context>\n\n<hook_context>Mind.</hook_context>';
  const hold = { id: 'hold', type: 'user', content: [{ text: 'saydid: no run shows this.' }] };
  const { steps } = await readRecords(header, shell(result), hold);
  expect(steps).toMatchObject([{ ending: { exitCode: 2 }, output: 'no' }, { type: 'notice' }]);
});
