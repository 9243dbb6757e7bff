import { fakeModel } from '@langchain/core/testing';
import { AIMessage, createAgent, createMiddleware, HumanMessage, tool } from 'langchain';
import * as z from 'zod';
import { attach } from '../../../src/sdk/langchain/index.ts';
import { type DrivenAgent, INSTRUCTIONS, MAX_STEPS, type Sent, type Stage } from './driver.ts';

const ROLES = { system: 'system', human: 'user', ai: 'assistant' };

export function driveLangChain({ watch, isStreamed, reply, lookup, hook }: Stage): DrivenAgent {
  const { tools, middleware, run } = attach(watch);
  const own = createMiddleware({
    name: 'own',
    wrapModelCall(request, handler) {
      hook(request.messages.length);
      return handler(request);
    },
  });
  const agent = createAgent({
    model: langChainModel(reply),
    systemPrompt: INSTRUCTIONS,
    tools: [...tools, tool((input) => lookup(input), { name: 'lookup', schema: z.object({ key: z.string() }) })],
    middleware: [middleware, own],
  }).withConfig({ recursionLimit: 2 * MAX_STEPS });

  async function stream(messages, signal) {
    const states = [];
    for await (const state of await agent.stream({ messages }, { streamMode: 'values', signal })) states.push(state);
    return states.at(-1);
  }

  let history = [];
  return {
    toolNames: tools.map(({ name }) => name),
    async ask(content, signal) {
      const turn = await run([...history, new HumanMessage(content)], (messages) =>
        isStreamed ? stream(messages, signal) : agent.invoke({ messages }, { signal }),
      );
      history = turn.history;
      return { answer: turn.result.messages.at(-1).text, verdict: turn.verdict };
    },
  };
}

export function langChainModel(reply: Stage['reply']) {
  const model = fakeModel();
  const respond = (messages) => {
    const { reasoning, text, calls } = reply(messages.flatMap(toSent));
    return new AIMessage({
      contentBlocks: [
        ...(reasoning ? [{ type: 'reasoning', reasoning }] : []),
        ...(text ? [{ type: 'text', text }] : []),
      ],
      tool_calls: calls.map(({ id, tool, input }) => ({ id, name: tool, args: input })),
    });
  };
  for (let step = 0; step < MAX_STEPS; step += 1) model.respond(respond);
  return model;
}

function toSent(message): Sent[] {
  if (message.type === 'tool') return [{ role: 'result', id: message.tool_call_id, text: message.text }];
  const calls = (message.tool_calls ?? []).map(({ id, args }) => ({ role: 'call', id, text: JSON.stringify(args) }));
  return [...(message.text ? [{ role: ROLES[message.type], text: message.text }] : []), ...calls];
}
