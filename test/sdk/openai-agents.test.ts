import { Agent, applyPatchTool, MemorySession, Runner, shellTool, tool } from '@openai/agents';
import { assistantMessage, ScriptedModel } from '@openai/agents/testing';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { attach } from '../../src/sdk/openai-agents/index.ts';
import { openAiModel } from './drivers/openai-agents.ts';
import { adviceIn, answer, setStage, shell } from './stage.ts';

test('with a session, each message is sent and heard once', async () => {
  const { watch, reply, requests, heard } = await setStage(['All tests pass.', 'I ran none.', 'Bye.'].map(answer));
  const { callModelInputFilter, run } = attach(watch);
  const agent = new Agent({ name: 'Engineer', model: openAiModel(reply) });
  const session = new MemorySession();
  const callAgent = (_history, added) => new Runner({ callModelInputFilter }).run(agent, added, { session });
  await run('Fix the tests.', callAgent);
  await run('Thanks.', callAgent);

  const feedback = expect.stringMatching(/^saydid:/);
  expect(requests[2].map(({ text }) => text)).toEqual([
    'Fix the tests.',
    'All tests pass.',
    feedback,
    'I ran none.',
    'Thanks.',
  ]);
  expect(heard.mock.calls.flat()).toEqual(['Fix the tests.', feedback, 'Thanks.']);
});

test.each([false, true])('a session keeps every message through all levels (streamed: %s)', async (stream) => {
  const failing = { calls: [{ tool: 'lookup', input: { key: 'missing' } }] };
  const script = [...Array(22).fill(failing), answer('I am stuck.'), answer('Bye.')];
  const { watch, reply, lookup, requests } = await setStage(script);
  const { callModelInputFilter, run } = attach(watch);
  const tools = [tool({ name: 'lookup', description: '', parameters: z.object({ key: z.string() }), execute: lookup })];
  const agent = new Agent({ name: 'Engineer', model: openAiModel(reply), tools });
  const session = new MemorySession();
  const callAgent = (_history, added) =>
    new Runner({ callModelInputFilter }).run(agent, added, { session, stream, maxTurns: 30 });
  await run('Find the price.', callAgent);
  await run('Thanks.', callAgent);

  expect(adviceIn(requests[22])).toEqual([expect.stringContaining('starts afresh')]);
  const stored = await session.getItems();
  const said = stored.filter(({ role }) => role === 'user').map(({ content }) => content);
  expect(said.filter((text) => !text.startsWith('saydid:'))).toEqual(['Find the price.', 'Thanks.']);
  const idsOf = (type: string) => stored.filter((item) => item.type === type).map(({ callId }) => callId);
  expect(idsOf('function_call')).toHaveLength(22);
  expect(idsOf('function_call_result')).toEqual(idsOf('function_call'));
});

test.each([true, false])('a call that waits for approval is seen once it is settled (%s)', async (isApproved) => {
  const call = { tool: 'lookup', input: { key: 'price' } };
  const { watch, reply, lookup, observed } = await setStage([{ calls: [call] }, answer('Done.')]);
  const { callModelInputFilter, run } = attach(watch);
  const parameters = z.object({ key: z.string() });
  const tools = [tool({ name: 'lookup', description: '', parameters, needsApproval: true, execute: lookup })];
  const agent = new Agent({ name: 'Engineer', model: openAiModel(reply), tools });
  const runner = new Runner({ callModelInputFilter });

  const { verdict } = await run('Go.', async (input) => {
    const { state, interruptions } = await runner.run(agent, input);
    state[isApproved ? 'approve' : 'reject'](interruptions[0]);
    return runner.run(agent, state);
  });

  expect(verdict.accepted).toBe(true);
  expect(lookup).toHaveBeenCalledTimes(isApproved ? 1 : 0);
  expect(observed.mock.calls.flat()).toMatchObject([{ ...call, error: !isApproved }, { thought: 'Done.' }]);
});

test('an interrupted run has no verdict', async () => {
  const { watch, reply } = await setStage([{ text: 'All tests pass.', calls: [{ tool: 'ask', input: {} }] }]);
  const tools = [tool({ name: 'ask', description: '', parameters: z.object({}), needsApproval: true, execute() {} })];
  const agent = new Agent({ name: 'Engineer', model: openAiModel(reply), tools });
  const { verdict } = await attach(watch).run('Go.', (input) => new Runner().run(agent, input));
  expect(verdict).toBeUndefined();
});

test('the agent that takes over in a handoff is watched too', async () => {
  const handOff = { calls: [{ tool: 'transfer_to_Tester', input: {} }] };
  const script = [handOff, shell('node --test'), answer('All tests pass.'), answer('A test fails.')];
  const { watch, reply, requests } = await setStage(script);
  const { tools, callModelInputFilter, run } = attach(watch);
  const model = openAiModel(reply);
  const agent = new Agent({ name: 'Engineer', model, handoffs: [new Agent({ name: 'Tester', model, tools })] });
  await run('Fix the tests.', (input) => new Runner({ callModelInputFilter }).run(agent, input));

  expect(adviceIn(requests[3])).toEqual([expect.stringContaining('"All tests pass" is contradicted')]);
});

test("the SDK's shell, patch and hosted tools are seen", async () => {
  const { watch, observed } = await setStage([]);
  const operation = { type: 'create_file', path: 'a.txt', diff: '+a' };
  const model = new ScriptedModel([
    [{ type: 'shell_call', callId: 'one', status: 'completed', action: { commands: ['make'] } }],
    [{ type: 'apply_patch_call', callId: 'two', status: 'completed', operation }],
    [
      { type: 'hosted_tool_call', id: 'three', name: 'search', arguments: 'tax', output: '20%' },
      assistantMessage('Done.'),
    ],
  ]);
  const output = [{ stdout: '', stderr: 'No makefile.', outcome: { type: 'exit', exitCode: 2 } }];
  const tools = [
    shellTool({ shell: { run: async () => ({ output }) } }),
    applyPatchTool({ editor: { createFile: async () => ({ status: 'completed', output: 'Made.' }) } }),
  ];
  await attach(watch).run('Go.', (input) => new Runner().run(new Agent({ name: 'Engineer', model, tools }), input));

  expect(observed.mock.calls.flat()).toEqual([
    { tool: 'shell', input: { command: 'make' }, output: 'No makefile.', error: true },
    { tool: 'apply_patch', input: operation, output: 'Made.', error: false },
    { tool: 'search', input: 'tax', output: '20%', error: false },
    { thought: 'Done.' },
  ]);
});
