// saydid in the OpenAI Agents SDK. It needs the package `@openai/agents`.
// It runs offline, in a scratch project: node examples/agents/openai-agents.js
import { Agent, Runner, setTracingDisabled } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import { openWatch } from 'saydid';
import { attach } from 'saydid/openai-agents';
import { SCRIPT, scratchProject, show, showVerdict, TASK } from './project.js';

setTracingDisabled(true);

// A real model goes here, such as 'gpt-5'.
const model = scriptedModel();

const watch = await openWatch(scratchProject());
const { tools, callModelInputFilter, run } = attach(watch);
const agent = new Agent({ name: 'Engineer', model, tools });
const runner = new Runner({ callModelInputFilter });

const { verdict } = await run(TASK, async (input) => {
  show('prompt', input.at(-1).content);
  const result = await runner.run(agent, input);
  show('agent', result.finalOutput);
  return result;
});
showVerdict(verdict);
await watch.close();

function scriptedModel() {
  return new ScriptedModel(
    SCRIPT.map(({ command, answer }, index) => [
      answer ? assistantMessage(answer) : functionCall('shell', { command }, { callId: `call-${index}` }),
    ]),
  );
}
