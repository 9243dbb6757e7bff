import { ToolMessage } from 'langchain';
import { expect, test } from 'vitest';
import { DIALECT as AI } from '../../src/sdk/ai/messages.ts';
import type { Dialect, Part } from '../../src/sdk/dialect.ts';
import { Follower } from '../../src/sdk/follower.ts';
import { DIALECT as LANGCHAIN } from '../../src/sdk/langchain/messages.ts';
import { DIALECT as OPENAI } from '../../src/sdk/openai-agents/messages.ts';
import { setStage } from './stage.ts';

const DIALECT: Dialect<Part> = { say: (text) => ({ type: 'user', text }), read: (part) => [part] };

const step = (id: string, output: string): Part[] => [
  { type: 'call', id, tool: 'count', input: {} },
  { type: 'result', id, output, failed: false },
];

async function outputsSeenIn(...histories: Part[][]): Promise<unknown[]> {
  const { watch, observed } = await setStage([]);
  const follower = new Follower(watch, DIALECT);
  for (const history of histories) await follower.steer(history);
  return observed.mock.calls.map(([{ output }]) => output);
}

test('a model call that is retried adds no step', async () => {
  expect(await outputsSeenIn(step('a', 'one'), step('a', 'one'))).toEqual(['one']);
});

test('a history that keeps its length by losing its start is still followed', async () => {
  const [one, two, three] = [step('a', 'one'), step('b', 'two'), step('c', 'three')];
  expect(await outputsSeenIn([...one, ...two], [...two, ...three])).toEqual(['one', 'two', 'three']);
});

test('calls are told apart though a provider gives them all one id', async () => {
  const [one, two] = [step('call_0', 'one'), step('call_0', 'two')];
  expect(await outputsSeenIn(one, [...one, ...two])).toEqual(['one', 'two']);
});

test('a result whose call was trimmed away is passed over', async () => {
  expect(await outputsSeenIn(step('a', 'one').slice(1))).toEqual([]);
});

test('a message that cannot be read is passed on as it is', async () => {
  const { watch } = await setStage([]);
  const read = () => {
    throw new TypeError('A new kind of message.');
  };
  expect(await new Follower(watch, { ...DIALECT, read }).steer(step('a', 'one'))).toEqual(step('a', 'one'));
});

test.each([
  [
    'ai',
    AI,
    (data) => ({
      role: 'tool',
      content: [
        { type: 'tool-result', toolCallId: 'a', output: { type: 'content', value: [{ type: 'image-data', data }] } },
      ],
    }),
  ],
  [
    'openai-agents',
    OPENAI,
    (image) => ({ type: 'function_call_result', callId: 'a', output: { type: 'image', image } }),
  ],
  ['langchain', LANGCHAIN, (data) => new ToolMessage({ tool_call_id: 'a', content: [{ type: 'image', data }] })],
])('in %s, two screenshots are the same result only if they are the same picture', async (_name, dialect, shot) => {
  const history = ['AAAA', 'BBBB', 'AAAA'].flatMap((data) => [step('a', '')[0], ...dialect.read(shot(data))]);
  const [first, second, third] = await outputsSeenIn(history);
  expect(second).not.toBe(first);
  expect(third).toBe(first);
});
