import * as version6 from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import * as version7 from 'ai-7';
import * as z from 'zod';
import { attach } from '../../../src/sdk/ai/index.ts';
import { type DrivenAgent, INSTRUCTIONS, MAX_STEPS, type Sent, type Stage } from './driver.ts';

export const AI_VERSIONS = { 'ai 6': version6, 'ai 7': version7 };

export function driveAi(sdk: typeof version6, { watch, isStreamed, reply, lookup, hook }: Stage): DrivenAgent {
  const { stepCountIs, ToolLoopAgent, tool } = sdk;
  const { tools, prepareStep, run } = attach(watch);
  const agent = new ToolLoopAgent({
    model: aiModel(reply),
    instructions: INSTRUCTIONS,
    stopWhen: stepCountIs(MAX_STEPS),
    tools: {
      ...tools,
      lookup: tool({ inputSchema: z.object({ key: z.string() }), execute: (input) => lookup(input) }),
    },
    async prepareStep(step) {
      const { messages } = await prepareStep(step);
      hook(messages.length);
      return { messages };
    },
  });

  let history = [];
  return {
    toolNames: Object.keys(tools),
    async ask(content, abortSignal) {
      const turn = await run([...history, { role: 'user', content }], (messages) =>
        isStreamed ? agent.stream({ messages, abortSignal }) : agent.generate({ messages, abortSignal }),
      );
      history = turn.history;
      return { answer: await turn.result.text, verdict: turn.verdict };
    },
  };
}

export function aiModel(reply: Stage['reply']) {
  const model = new MockLanguageModelV3({
    async doGenerate({ prompt }) {
      const { reasoning, text, calls } = reply(prompt.flatMap(toSent));
      return {
        content: [
          ...(reasoning ? [{ type: 'reasoning', text: reasoning }] : []),
          ...(text ? [{ type: 'text', text }] : []),
          ...calls.map(({ id, tool, input }) => ({
            type: 'tool-call',
            toolCallId: id,
            toolName: tool,
            input: JSON.stringify(input),
          })),
        ],
        finishReason: { unified: calls.length > 0 ? 'tool-calls' : 'stop' },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  });
  return version6.wrapLanguageModel({ model, middleware: version6.simulateStreamingMiddleware() });
}

function toSent({ role, content }): Sent[] {
  if (typeof content === 'string') return [{ role, text: content }];
  return content.flatMap((part) => {
    if (part.type === 'tool-call') return [{ role: 'call', id: part.toolCallId, text: JSON.stringify(part.input) }];
    if (part.type === 'tool-result') return [{ role: 'result', id: part.toolCallId, text: part.output.value }];
    return part.type === 'text' ? [{ role, text: part.text }] : [];
  });
}
