import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { attach } from '../../src/sdk/ai/index.ts';
import { AI_VERSIONS, aiModel } from './drivers/ai.ts';
import { answer, setStage, shell } from './stage.ts';

describe.each(Object.entries(AI_VERSIONS))('%s', (_name, { generateText, stepCountIs, streamText, tool }) => {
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
    const tools = {
      lookup: tool({ inputSchema: z.object({ key: z.string() }), needsApproval: true, execute: lookup }),
    };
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
});

test('in version 7, what the user says while the agent works reaches the model and the watch', async () => {
  const { experimental_createSteering: createSteering, generateText, stepCountIs } = AI_VERSIONS['ai 7'];
  const { watch, reply, requests, heard } = await setStage([shell('echo one'), shell('echo two'), answer('Done.')]);
  const { tools, prepareStep, run } = attach(watch);
  const steering = createSteering();
  const model = aiModel((sent) => {
    if (requests.length === 0) steering.steer('Be quick.');
    return reply(sent);
  });
  const { history } = await run('Count.', (messages) =>
    generateText({ model, messages, tools, prepareStep, stopWhen: stepCountIs(5), experimental_steering: steering }),
  );

  expect(requests[2].map(({ role }) => role)).toEqual(['user', 'call', 'result', 'user', 'call', 'result']);
  expect(history.map(({ role }) => role)).toEqual([
    'user',
    'assistant',
    'tool',
    'user',
    'assistant',
    'tool',
    'assistant',
  ]);
  expect(heard.mock.calls.flat()).toEqual(['Count.', 'Be quick.']);
});
