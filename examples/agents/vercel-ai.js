// saydid in the Vercel AI SDK. It needs the package `ai`.
// It runs offline, in a scratch project: node examples/agents/vercel-ai.js
import { ToolLoopAgent } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { openWatch } from 'saydid';
import { attach } from 'saydid/ai';
import { SCRIPT, scratchProject, show, showVerdict, TASK } from './project.js';

// A real model goes here, such as anthropic('claude-sonnet-4-5') from @ai-sdk/anthropic.
const model = scriptedModel();

const watch = await openWatch(scratchProject());
const { tools, prepareStep, run } = attach(watch);
const agent = new ToolLoopAgent({ model, tools, prepareStep });

const { verdict } = await run(TASK, async (messages) => {
  show('prompt', messages.at(-1).content);
  const result = await agent.generate({ messages });
  show('agent', result.text);
  return result;
});
showVerdict(verdict);
await watch.close();

function scriptedModel() {
  const replies = SCRIPT.map(({ command, answer }, index) => ({
    content: [
      answer
        ? { type: 'text', text: answer }
        : { type: 'tool-call', toolCallId: `call-${index}`, toolName: 'shell', input: JSON.stringify({ command }) },
    ],
    finishReason: { unified: answer ? 'stop' : 'tool-calls' },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  }));
  return new MockLanguageModelV3({ doGenerate: async () => replies.shift() });
}
