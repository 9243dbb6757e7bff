import { type AgentMiddleware, type BaseMessage, createMiddleware, type StructuredTool, tool } from 'langchain';
import type { Watch } from '../../app/watch/types.ts';
import type { CallAgent, Turn } from '../dialect.ts';
import { Follower } from '../follower.ts';
import { defineTools, type ToolDefinition } from '../tools.ts';
import { type AgentResult, DIALECT, readEnding } from './messages.ts';

export interface Attachment {
  /** `shell`, and `publish` if the project has targets. */
  tools: StructuredTool[];
  /** The monitor. Put it first in the agent's list. */
  middleware: AgentMiddleware;
  /** Runs one turn, and sends the agent back while its answer fails the audit or the gate. */
  run<Result extends AgentResult>(
    input: string | readonly BaseMessage[],
    callAgent: CallAgent<BaseMessage, Result>,
  ): Promise<Turn<BaseMessage, Result>>;
}

/**
 * Joins a watch to one conversation of a LangChain agent.
 *
 * @example
 * const { tools, middleware, run } = attach(await openWatch());
 * const agent = createAgent({ model, tools, middleware: [middleware] });
 * const { result, verdict } = await run('Fix the tests.', (messages) => agent.invoke({ messages }));
 */
export function attach(watch: Watch): Attachment {
  const follower = new Follower(watch, DIALECT);
  return {
    tools: defineTools(watch).map(toTool),
    // Only this hook is free of side effects. With `wrapToolCall`, a tool that throws would end the whole run, and each
    // of the others is a node that counts against the recursion limit.
    middleware: createMiddleware({
      name: 'saydid',
      wrapModelCall: async (request, handler) =>
        handler({ ...request, messages: await follower.steer(request.messages) }),
    }),
    run: (input, callAgent) => follower.run(input, callAgent, readEnding),
  };
}

function toTool({ name, description, schema, execute }: ToolDefinition): StructuredTool {
  return tool((input, { signal }) => execute(input, signal), { name, description, schema, verboseParsingErrors: true });
}
