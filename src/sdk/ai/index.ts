import { jsonSchema, type ModelMessage, type Tool, tool } from 'ai';
import type { Watch } from '../../app/watch/types.ts';
import type { CallAgent, Turn } from '../dialect.ts';
import { Follower } from '../follower.ts';
import { defineTools, type ToolDefinition } from '../tools.ts';
import { type AgentResult, historyBefore, type NextStep, readEnding } from './history.ts';
import { DIALECT } from './messages.ts';

export interface Attachment {
  /** `shell`, and `publish` if the project has targets. */
  tools: Record<string, Tool>;
  /** The monitor. Pass it to the SDK under this name, or call it first in your own. */
  prepareStep(step: NextStep): Promise<{ messages: ModelMessage[] }>;
  /** Runs one turn, and sends the agent back while its answer fails the audit or the gate. */
  run<Result extends AgentResult>(
    input: string | readonly ModelMessage[],
    callAgent: CallAgent<ModelMessage, Result>,
  ): Promise<Turn<ModelMessage, Result>>;
}

/**
 * Joins a watch to one conversation in the Vercel AI SDK.
 *
 * @example
 * const { tools, prepareStep, run } = attach(await openWatch());
 * const agent = new ToolLoopAgent({ model, tools, prepareStep });
 * const { result, verdict } = await run('Fix the tests.', (messages) => agent.generate({ messages }));
 */
export function attach(watch: Watch): Attachment {
  const follower = new Follower(watch, DIALECT);
  return {
    tools: Object.fromEntries(defineTools(watch).map((definition) => [definition.name, toTool(definition)])),
    prepareStep: async (step) => ({ messages: await follower.steer(historyBefore(step)) }),
    run: (input, callAgent) => follower.run(input, callAgent, readEnding),
  };
}

function toTool({ description, schema, execute }: ToolDefinition): Tool {
  return tool({
    description,
    inputSchema: jsonSchema(schema),
    execute: (input, { abortSignal }) => execute(input, abortSignal),
  });
}
