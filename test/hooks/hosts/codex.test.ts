import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codex } from '../../../src/hooks/hosts/codex.ts';
import type { HookEvent } from '../../../src/model/hook.ts';
import { scratchFolder, writeFile } from '../../support/scratch.ts';
import { capturedPayloads, eventsOf, stepsOf } from './captured.ts';

const captured = (name: string): Promise<HookEvent[]> => eventsOf(codex, capturedPayloads('codex', name));

async function commandAfter(transcript: string | null): Promise<unknown> {
  const call = { tool_name: 'Bash', tool_use_id: 'c1', tool_input: { command: 'make' }, tool_response: 'built\n' };
  const caller = { session_id: 's1', cwd: '/project', transcript_path: transcript };
  return stepsOf(await eventsOf(codex, [{ hook_event_name: 'PostToolUse', ...caller, ...call }]))[0];
}

function endOf(id: string, exitCode: number, output: string): string {
  const item = {
    type: 'CommandExecution',
    id,
    cwd: 'file:///project/sub',
    exit_code: exitCode,
    aggregated_output: output,
  };
  return `${JSON.stringify({ type: 'event_msg', payload: { type: 'item_completed', item } })}\n`;
}

test("a command's exit code comes from the transcript", async () => {
  const commands = stepsOf(await captured('shapes')).filter((step) => step.type === 'command');

  expect(commands.map(({ ending }) => ending.exitCode)).toEqual([0, 3, 1, 1, 0]);
});

test("a long record is found, and another command's mention of the call is not taken for it", async () => {
  const records = endOf('c1', 2, 'line\n'.repeat(50_000)) + endOf('c2', 0, 'c1');

  expect(await commandAfter(writeFile(join(scratchFolder(), 'rollout.jsonl'), records))).toMatchObject({
    cwd: '/project/sub',
    ending: { outcome: 'failure', exitCode: 2 },
  });
});

test.each([null, '/no/such/rollout.jsonl'])('without a transcript the ending is unknown: %s', async (transcript) => {
  expect(await commandAfter(transcript)).toMatchObject({ ending: { outcome: 'unknown' }, output: 'built\n' });
});

test('a patch names its files before it is applied, and is an edit after', async () => {
  const path = '/home/dev/project/note.txt';
  const events = await captured('shapes');

  expect(events.findLast(({ type }) => type === 'before_tool')).toMatchObject({ paths: [path] });
  expect(stepsOf(events).slice(-2)).toMatchObject([
    { type: 'edit', path, action: 'write', added: 'one', outcome: 'success' },
    { type: 'edit', path, action: 'change', added: 'two', removed: 'one', outcome: 'success' },
  ]);
});

test('a compaction is known only by the start that follows it', async () => {
  const events = await captured('compact-auto');

  expect(events.filter(({ type }) => type.endsWith('compaction'))).toEqual([]);
  expect(events).toContainEqual(expect.objectContaining({ source: 'compact', reachesModel: true }));
});

test("a subagent's transcript is never taken for the main one", async () => {
  const events = await captured('subagent');
  const [before, after, stop] = events.filter(({ agent }) => agent);

  expect(after).toMatchObject({ transcript: undefined, steps: [{ ending: { exitCode: 1 } }] });
  expect(stop).toMatchObject({ type: 'stop', transcript: events[0]?.transcript, agent: before?.agent });
});
