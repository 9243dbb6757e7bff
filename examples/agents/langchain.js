// saydid in a LangChain agent. It needs the packages `langchain` and `@langchain/core`.
// It runs offline, in a scratch project: node examples/agents/langchain.js
import { fakeModel } from '@langchain/core/testing';
import { AIMessage, createAgent } from 'langchain';
import { openWatch } from 'saydid';
import { attach } from 'saydid/langchain';
import { SCRIPT, scratchProject, show, showVerdict, TASK } from './project.js';

// A real model goes here, such as 'anthropic:claude-sonnet-4-5'.
const model = scriptedModel();

const watch = await openWatch(scratchProject());
const { tools, middleware, run } = attach(watch);
const agent = createAgent({ model, tools, middleware: [middleware] });

const { verdict } = await run(TASK, async (messages) => {
  show('prompt', messages.at(-1).text);
  const result = await agent.invoke({ messages });
  show('agent', result.messages.at(-1).text);
  return result;
});
showVerdict(verdict);
await watch.close();

function scriptedModel() {
  const scripted = fakeModel();
  for (const [index, { command, answer = '' }] of SCRIPT.entries()) {
    const calls = command ? [{ id: `call-${index}`, name: 'shell', args: { command } }] : [];
    scripted.respond(new AIMessage({ content: answer, tool_calls: calls }));
  }
  return scripted;
}
