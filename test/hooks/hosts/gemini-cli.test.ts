import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { Payload } from '../../../src/hooks/host.ts';
import { geminiCli } from '../../../src/hooks/hosts/gemini-cli.ts';
import type { HookEvent } from '../../../src/model/hook.ts';
import { scratchFolder, writeFile } from '../../support/scratch.ts';
import { capturedPayloads, eventsOf, stepsOf } from './captured.ts';

const captured = (name: string): Promise<HookEvent[]> => eventsOf(geminiCli, capturedPayloads('gemini-cli', name));

function payloadOf(name: string, fields: Payload = {}): Payload {
  return { hook_event_name: name, session_id: 's1', cwd: '/project', transcript_path: '', ...fields };
}

async function read(name: string, fields?: Payload): Promise<HookEvent | undefined> {
  return geminiCli.read(payloadOf(name, fields), {});
}

beforeEach(() => void vi.stubEnv('SAYDID_HOME', scratchFolder()));
afterEach(() => void vi.unstubAllEnvs());

test("a command's ending is read from the text of its result", async () => {
  const commands = stepsOf(await captured('shapes')).filter((step) => step.type === 'command');

  expect(commands.map(({ ending }) => ending.exitCode ?? ending.reason)).toEqual([3, 0, 0, 'running', 'timed_out']);
  expect(new Set(commands.map(({ callId }) => callId)).size).toBe(commands.length);
});

test('a call names its script or its file before it runs, and an edit is a step after', async () => {
  const path = '/home/dev/project/note.txt';
  const events = await captured('shapes');
  const calls = events.filter(({ type }) => type === 'before_tool');

  expect(calls[0]).toMatchObject({ script: 'echo out; echo err >&2; exit 3', paths: [], reachesModel: false });
  expect(calls.at(-1)).toMatchObject({ script: undefined, paths: [path] });
  expect(stepsOf(events).at(-1)).toMatchObject({
    type: 'edit',
    path,
    removed: 'one',
    added: 'two',
    outcome: 'success',
  });
});

test('an edit that failed is a failure', async () => {
  const call = { tool_name: 'replace', tool_input: { file_path: 'a.txt', old_string: 'x', new_string: 'y' } };
  const response = { llmContent: 'Not found.', error: { message: 'Not found.' } };

  expect(await read('AfterTool', { ...call, tool_response: response })).toMatchObject({
    steps: [{ path: '/project/a.txt', outcome: 'failure' }],
  });
});

test('each stop gets only what is new', async () => {
  expect(await captured('stop-block-forever')).toMatchObject([
    { message: 'Done, attempt 0.', isRetry: false },
    { message: 'Done, attempt 1.', isRetry: true },
    { message: 'Done, attempt 2.', isRetry: true },
  ]);
});

test('what the agent said on the way is not its answer', async () => {
  const records = [
    { type: 'gemini', content: 'Tests pass.' },
    { type: 'gemini', content: 'Now they\nfail.' },
    { $set: {} },
  ];
  const transcript = writeFile(
    join(scratchFolder(), 'chat.jsonl'),
    records.map((line) => JSON.stringify(line)).join('\n'),
  );

  const stop = await read('AfterAgent', {
    prompt_response: 'Tests pass.\nNow they\nfail.',
    transcript_path: transcript,
  });

  expect(stop).toMatchObject({ message: 'Now they\nfail.' });
});

test("a hold is no prompt, and the next stop is a retry whatever the host's flag says", async () => {
  await read('AfterAgent', { prompt_response: 'Done.' });
  expect(await read('BeforeAgent', { prompt: 'Another hook.\nsaydid: no run shows this.' })).toBeUndefined();
  expect(await read('AfterAgent', { prompt_response: 'Done.\nReally.' })).toMatchObject({
    message: 'Really.',
    isRetry: true,
  });

  expect(await read('BeforeAgent', { prompt: 'Thanks.' })).toMatchObject({ type: 'prompt', text: 'Thanks.' });
  expect(await read('AfterAgent', { prompt_response: 'Welcome.' })).toMatchObject({
    message: 'Welcome.',
    isRetry: false,
  });
});

test('a summary is news once, and its correction goes into every request that holds it', async () => {
  const requests = capturedPayloads('gemini-cli', 'compact-auto').filter(
    (sent) => sent.hook_event_name === 'BeforeModel',
  );
  const [before = {}, after = {}] = requests.slice(-2);
  expect(await geminiCli.read(before, {})).toBeUndefined();
  expect(geminiCli.write({}, before)).toBe('');

  expect(await geminiCli.read(after, {})).toMatchObject({ type: 'after_compaction', summary: 'MARK_SUMMARY' });
  const answer = geminiCli.write({ context: 'saydid: not so.' }, after);

  expect(JSON.parse(answer).hookSpecificOutput.llm_request).toEqual({
    messages: [
      { role: 'user', content: expect.stringMatching(/^<session_context>.*<\/state_snapshot>\n\nsaydid: not so\.$/s) },
    ],
  });
  expect(await geminiCli.read(after, {})).toBeUndefined();
  expect(geminiCli.write({}, after)).toBe(answer);
});

test('a request with a true summary is left alone, and a prompt that mentions the tag is no summary', async () => {
  const summary = { role: 'user', content: 'Here it is: <state_snapshot>True.</state_snapshot>' };
  const requestWith = (content: string): Payload => ({
    llm_request: { messages: [summary, { role: 'model', content }] },
  });
  const summarised = requestWith('Got it. Thanks for the additional context!');
  expect(await read('BeforeModel', requestWith('That is a tag.'))).toBeUndefined();
  expect(await read('BeforeModel', summarised)).toMatchObject({ summary: 'True.' });

  expect(geminiCli.write({}, payloadOf('BeforeModel', summarised))).toBe('');
  expect(await read('BeforeModel', summarised)).toBeUndefined();
});

test.each([
  ['BeforeTool', {}, undefined],
  ['BeforeTool', { hold: 'No.' }, { decision: 'deny', reason: 'No.' }],
  ['AfterAgent', { notice: 'Look.' }, { systemMessage: 'Look.' }],
  [
    'AfterTool',
    { context: 'Mind.' },
    { hookSpecificOutput: { hookEventName: 'AfterTool', additionalContext: 'Mind.' } },
  ],
])('at %s, %j is put in the words of the host', (name, reply, answer) => {
  expect(geminiCli.write(reply, payloadOf(name))).toBe(JSON.stringify(answer) ?? '');
});

test('PreCompress is ignored, and a payload without its session is refused', async () => {
  expect(await read('PreCompress')).toBeUndefined();
  await expect(read('AfterTool', { session_id: undefined })).rejects.toThrow('session_id');
});
