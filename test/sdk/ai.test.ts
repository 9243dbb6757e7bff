import { generateText, stepCountIs, streamText, tool } from 'ai';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { attach } from '../../src/sdk/ai/index.ts';
import { aiModel } from './drivers/ai.ts';
import { answer, setStage, shell } from './stage.ts';

test('an agent at its step limit has no verdict, and its last call is still seen', async () => {
  const { watch, reply, observed } = await setStage([shell('echo one', 'All tests pass.')]);
  const { tools, prepareStep, run } = attach(watch);
  const { verdict } = await run('Go.', (messages) =>
    generateText({ model: aiModel(reply), messages, tools, prepareStep }),
  );

  expect(verdict).toBeUndefined();
  expect(observed.mock.calls.flat()).toMatchObject([{ tool: 'shell', output: 'one' }]);
});

test.each([true, false])('a call that waits for approval is seen once it is settled (%s)', async (approved) => {
  const call = { tool: 'lookup', input: { key: 'price' } };
  const { watch, reply, lookup, observed } = await setStage([{ calls: [call] }, answer('Done.')]);
  const { prepareStep, run } = attach(watch);
  const tools = { lookup: tool({ inputSchema: z.object({ key: z.string() }), needsApproval: true, execute: lookup }) };
  const model = aiModel(reply);
  const callAgent = (messages) => generateText({ model, messages, tools, prepareStep, stopWhen: stepCountIs(5) });

  const waiting = await run('Go.', callAgent);
  expect(waiting.verdict).toBeUndefined();
  const { approvalId } = waiting.result.content.find(({ type }) => type === 'tool-approval-request');
  const decision = { role: 'tool', content: [{ type: 'tool-approval-response', approvalId, approved }] };
  const { verdict } = await run([...waiting.history, decision], callAgent);

  expect(verdict.accepted).toBe(true);
  expect(lookup).toHaveBeenCalledTimes(approved ? 1 : 0);
  expect(observed.mock.calls.flat()).toMatchObject([{ ...call, error: !approved }, { thought: 'Done.' }]);
});

test('a stream that the caller reads is still audited, and each attempt is shown', async () => {
  const { watch, reply } = await setStage([answer('All tests pass.'), answer('I ran no tests.')]);
  const { prepareStep, run } = attach(watch);
  const model = aiModel(reply);
  const shown: string[] = [];
  const { verdict } = await run('Go.', async (messages) => {
    const result = streamText({ model, messages, prepareStep });
    for await (const text of result.textStream) shown.push(text);
    return result;
  });

  expect(shown).toEqual(['All tests pass.', 'I ran no tests.']);
  expect(verdict.accepted).toBe(true);
});
