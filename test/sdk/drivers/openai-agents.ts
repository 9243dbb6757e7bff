import { Agent, Runner, setTracingDisabled, tool } from '@openai/agents';
import { assistantMessage, functionCall, modelResponder, ScriptedModel } from '@openai/agents/testing';
import * as z from 'zod';
import { attach } from '../../../src/sdk/openai-agents/index.ts';
import { type DrivenAgent, INSTRUCTIONS, MAX_STEPS, type Sent, type Stage } from './driver.ts';

setTracingDisabled(true);

export function driveOpenAiAgents({ watch, isStreamed, reply, lookup, hook }: Stage): DrivenAgent {
  const { tools, callModelInputFilter, run } = attach(watch);
  const parameters = z.object({ key: z.string() });
  const agent = new Agent({
    name: 'Engineer',
    model: openAiModel(reply),
    instructions: INSTRUCTIONS,
    tools: [...tools, tool({ name: 'lookup', description: '', parameters, execute: (input) => lookup(input) })],
  });
  const runner = new Runner({
    async callModelInputFilter(call) {
      const modelData = await callModelInputFilter(call);
      hook(modelData.input.length);
      return modelData;
    },
  });

  let history = [];
  return {
    toolNames: tools.map(({ name }) => name),
    async ask(content, signal) {
      const turn = await run([...history, { role: 'user', content }], (input) =>
        runner.run(agent, input, { stream: isStreamed, maxTurns: MAX_STEPS, signal }),
      );
      history = turn.history;
      return { answer: turn.verdict && turn.result.finalOutput, verdict: turn.verdict };
    },
  };
}

export function openAiModel(reply: Stage['reply']): ScriptedModel {
  const respond = modelResponder(({ request }) => {
    const system: Sent[] = request.systemInstructions ? [{ role: 'system', text: request.systemInstructions }] : [];
    const { reasoning, text, calls } = reply([...system, ...request.input.flatMap(toSent)]);
    return [
      ...(reasoning ? [{ type: 'reasoning', content: [{ type: 'input_text', text: reasoning }] }] : []),
      ...(text ? [assistantMessage(text)] : []),
      ...calls.map(({ id, tool, input }) => functionCall(tool, input, { callId: id })),
    ];
  });
  return new ScriptedModel(Array(MAX_STEPS).fill(respond));
}

function toSent(item): Sent[] {
  if (item.type === 'function_call') return [{ role: 'call', id: item.callId, text: item.arguments }];
  if (item.type === 'function_call_result') return [{ role: 'result', id: item.callId, text: item.output.text }];
  if (item.role === undefined) return [];
  return [{ role: item.role, text: typeof item.content === 'string' ? item.content : item.content[0].text }];
}
