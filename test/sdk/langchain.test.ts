import { fakeModel } from '@langchain/core/testing';
import { Command, MemorySaver } from '@langchain/langgraph';
import { AIMessage, createAgent, humanInTheLoopMiddleware, summarizationMiddleware, tool } from 'langchain';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { attach } from '../../src/sdk/langchain/index.ts';
import { langChainModel } from './drivers/langchain.ts';
import { answer, setStage, shell } from './stage.ts';

const THREAD = { configurable: { thread_id: 'one' } };

test('with a checkpointer, each message is sent and heard once', async () => {
  const { watch, reply, requests, heard } = await setStage(['All tests pass.', 'I ran none.', 'Bye.'].map(answer));
  const { middleware, run } = attach(watch);
  const agent = createAgent({
    model: langChainModel(reply),
    middleware: [middleware],
    checkpointer: new MemorySaver(),
  });
  const callAgent = (_history, messages) => agent.invoke({ messages }, THREAD);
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

test('with a checkpointer, what was rolled back stays out of the next turn', async () => {
  const { watch, reply, requests } = await setStage((sent) =>
    sent.some(({ text }) => text.includes('taken out')) ? answer('I am blocked.') : shell('cat missing.json'),
  );
  const { tools, middleware, run } = attach(watch);
  const model = langChainModel(reply);
  const agent = createAgent({ model, tools, middleware: [middleware], checkpointer: new MemorySaver() });
  const callAgent = (_history, messages) => agent.invoke({ messages }, { ...THREAD, recursionLimit: 100 });
  await run('Fix the build.', callAgent);
  await run('Why?', callAgent);

  expect(requests.at(-1).slice(0, -2)).toEqual(requests.at(-2));
});

test('an interrupted run has no verdict, and its call is seen once it is approved', async () => {
  const { watch, reply, observed } = await setStage([shell('echo one'), answer('Done.')]);
  const { tools, middleware, run } = attach(watch);
  const agent = createAgent({
    model: langChainModel(reply),
    tools,
    middleware: [middleware, humanInTheLoopMiddleware({ interruptOn: { shell: true } })],
    checkpointer: new MemorySaver(),
  });
  const waiting = await run('Go.', (messages) => agent.invoke({ messages }, THREAD));
  expect(waiting.verdict).toBeUndefined();

  const resume = new Command({ resume: { decisions: [{ type: 'approve' }] } });
  const { verdict } = await run([], (_history, messages) =>
    agent.invoke(messages.length > 0 ? { messages } : resume, THREAD),
  );
  expect(verdict.accepted).toBe(true);
  expect(observed.mock.calls.flat()).toMatchObject([{ tool: 'shell', output: 'one' }, { thought: 'Done.' }]);
});

test("a summary is not taken for the user's words, and no call is seen again after it", async () => {
  const script = [...['one', 'two', 'three', 'four'].map((word) => shell(`echo ${word}`)), answer('Done.')];
  const { watch, reply, requests, heard, observed } = await setStage(script);
  const { tools, middleware, run } = attach(watch);
  const summarizer = fakeModel();
  for (const _ of script) summarizer.respond(new AIMessage('It is counting.'));
  const summarize = summarizationMiddleware({ model: summarizer, trigger: { messages: 7 }, keep: { messages: 4 } });
  const agent = createAgent({ model: langChainModel(reply), tools, middleware: [middleware, summarize] });
  await run('Count.', (messages) => agent.invoke({ messages }));

  expect(requests.at(-1)[0].text).toContain('It is counting.');
  expect(heard.mock.calls.flat()).toEqual(['Count.']);
  expect(observed.mock.calls.map(([{ output }]) => output)).toEqual(['one', 'two', 'three', 'four', undefined]);
});

test('the result of a tool that returns directly is the answer', async () => {
  const { watch, reply } = await setStage([{ calls: [{ tool: 'report', input: {} }] }]);
  const { middleware, run } = attach(watch);
  const report = tool(() => 'All tests pass.', { name: 'report', schema: z.object({}), returnDirect: true });
  const agent = createAgent({ model: langChainModel(reply), tools: [report], middleware: [middleware] });
  const { verdict } = await run('Go.', (messages) => agent.invoke({ messages }));

  expect(verdict.findings).toMatchObject([{ quote: 'All tests pass.', kind: 'tests' }]);
});
