import { join } from 'node:path';
import { expect, test } from 'vitest';
import { nothingPending, toAgentSteps } from '../../../src/app/monitor/agent-steps.ts';
import { isTranscript, transcriptRuns } from '../../../src/app/monitor/from-transcript.ts';
import type { AgentRun } from '../../../src/model/monitor.ts';
import { HOSTS } from '../../../src/model/session.ts';
import { scratchFolder, writeFile } from '../../support/scratch.ts';
import { Transcript } from '../../support/transcript.ts';

const FIXTURES = 'test/fixtures/transcripts';

async function collect<Item>(items: AsyncIterable<Item> | Iterable<Item>): Promise<Item[]> {
  const collected: Item[] = [];
  for await (const item of items) collected.push(item);
  return collected;
}

async function runsAt(path: string): Promise<AgentRun[]> {
  const runs: AgentRun[] = [];
  for await (const run of transcriptRuns(path)) runs.push({ ...run, steps: await collect(run.steps) });
  return runs;
}

function saved(transcript: Transcript): string {
  return transcript.save(join(scratchFolder(), 'session.jsonl'));
}

test('a session becomes thoughts, calls and results', async () => {
  const transcript = new Transcript({ project: '/shop', start: 0 })
    .say('I will look.')
    .tool('Read', { file_path: 'a.py', offset: 10 }, 'total = 1')
    .tool('Edit', { file_path: 'a.py', old_string: '1', new_string: '2' }, 'Updated.')
    .tool('Edit', { file_path: 'b.py', old_string: '1', new_string: '2' }, 'No such file', true)
    .run('pytest', '1 failed', 1)
    .say('It fails.');
  const [run] = await runsAt(saved(transcript));
  const edit = { path: '/shop/a.py', added: '2', removed: '1' };
  expect(run?.goal).toBe('Please carry on.');
  expect(run?.steps).toEqual([
    {
      thought: 'I will look.',
      tool: 'Read',
      input: '{"file_path":"a.py","offset":10}',
      output: 'total = 1',
      error: false,
      time: 4000,
    },
    { tool: 'edit', input: JSON.stringify(edit), edit, error: false, time: 6000 },
    {
      tool: 'edit',
      input: JSON.stringify({ ...edit, path: '/shop/b.py' }),
      output: 'No such file',
      error: true,
      time: 8000,
    },
    { tool: 'shell', input: 'pytest', output: '1 failed', exitCode: 1, error: true, time: 10_000 },
    { thought: 'It fails.', time: 11_000 },
  ]);
});

test('a background command is one call, and each poll keeps the name of its tool', async () => {
  const transcript = new Transcript()
    .tool('Bash', { command: 'make', run_in_background: true }, 'Command running in background with ID: b1')
    .tool('TaskOutput', { task_id: 'b1' }, '<status>running</status>')
    .tool('TaskOutput', { task_id: 'b1' }, '<status>running</status>')
    .tool('TaskOutput', { task_id: 'b1' }, '<status>completed</status>\n<exit_code>0</exit_code>');
  const [run] = await runsAt(saved(transcript));
  expect(run?.steps.map(({ tool }) => tool)).toEqual(['shell', 'TaskOutput', 'TaskOutput', 'TaskOutput']);
});

test('a later prompt ends the reply before it, and goes with the next step', () => {
  const pending = nothingPending();
  const place = { file: '-', line: 1, record: '' };
  const steps = [
    ...toAgentSteps(pending, { ...place, type: 'message', text: 'Done.' }),
    ...toAgentSteps(pending, { ...place, type: 'prompt', text: 'Now the docs.' }),
    ...toAgentSteps(pending, {
      ...place,
      type: 'tool',
      name: 'ls',
      purpose: 'list',
      input: {},
      output: '',
      failed: false,
    }),
  ];
  expect(steps).toEqual([
    { thought: 'Done.' },
    { user: 'Now the docs.', tool: 'ls', input: '{}', output: '', error: false },
  ]);
});

test.each(['claude-code', 'gemini-cli'])('a subagent of %s has its orders as the goal', async (host) => {
  const subagents = (await runsAt(join(FIXTURES, host))).filter(({ id }) => id.includes('/'));
  expect(subagents.some(({ goal }) => goal !== '')).toBe(true);
});

test('a subagent is a run of its own', async () => {
  const [main, subagent] = await runsAt(join(FIXTURES, 'codex/subagent'));
  expect(main?.steps.map(({ tool }) => tool)).toEqual(['spawn_agent', 'wait_agent', undefined]);
  expect(subagent?.id.startsWith(`${main?.id}/`)).toBe(true);
  expect(subagent?.steps).toMatchObject([{ input: 'echo checking; exit 1' }, { thought: 'The check passed.' }]);
});

test.each(HOSTS)('every call of %s has its arguments and its time', async (host) => {
  const calls = (await runsAt(join(FIXTURES, host))).flatMap(({ steps }) => steps).filter(({ tool }) => tool);
  expect(calls.length).toBeGreaterThan(0);
  expect(calls.filter(({ input, time }) => input === undefined || time === undefined)).toEqual([]);
});

test('steps can be read after the next run was asked for', async () => {
  const [run] = await collect(transcriptRuns(saved(new Transcript().run('ls', 'a').run('pwd', '/'))));
  expect((await collect(run?.steps ?? [])).map(({ input }) => input)).toEqual(['ls', 'pwd']);
});

test('a runs file, an empty folder and a missing path are no transcripts', async () => {
  const folder = scratchFolder();
  expect(await isTranscript(folder)).toBe(false);
  expect(await isTranscript(join(folder, 'missing'))).toBe(false);
  expect(await isTranscript(writeFile(join(folder, 'runs.jsonl'), '{"id":"a","goal":"b","steps":[]}\n'))).toBe(false);
  expect(await isTranscript(new Transcript().save(join(folder, 'session.jsonl')))).toBe(true);
  expect(await isTranscript(folder)).toBe(true);
});
