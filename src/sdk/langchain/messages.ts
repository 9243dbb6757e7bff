import { AIMessage, type BaseMessage, HumanMessage, SystemMessage, ToolMessage } from 'langchain';
import { mediaOf } from '../content.ts';
import type { Dialect, Ending, Part } from '../dialect.ts';

/** The agent's final state. */
export interface AgentResult {
  messages: BaseMessage[];
  __interrupt__?: readonly unknown[];
}

export const DIALECT: Dialect<BaseMessage> = {
  say: (text) => new HumanMessage(text),
  isSystem: (message) => SystemMessage.isInstance(message),
  read(message) {
    if (AIMessage.isInstance(message)) return [...readThoughts(message), ...readCalls(message)];
    if (ToolMessage.isInstance(message)) {
      const { tool_call_id: id, text: output, status, content } = message;
      return [{ type: 'result', id, output, failed: status === 'error', media: mediaOf(content) }];
    }
    // The summarization middleware writes in the user's role.
    const isUsers = HumanMessage.isInstance(message) && message.additional_kwargs.lc_source !== 'summarization';
    return isUsers ? [{ type: 'user', text: message.text }] : [];
  },
};

/** The answer is the model's last message, or the result of a tool that returns directly. */
export function readEnding({ messages: history, __interrupt__: interrupts = [] }: AgentResult): Ending<BaseMessage> {
  const last = history.at(-1);
  const hasAnswered = AIMessage.isInstance(last) ? readCalls(last).length === 0 : ToolMessage.isInstance(last);
  return hasAnswered && interrupts.length === 0 ? { history, answer: last?.text } : { history };
}

function readThoughts(message: AIMessage): Part[] {
  const reasoning = message.contentBlocks.flatMap((block) => (block.type === 'reasoning' ? [block.reasoning] : []));
  return [...reasoning, message.text].map((text) => ({ type: 'thought', text }));
}

function readCalls({ tool_calls: calls = [] }: AIMessage): Part[] {
  return calls.map(({ id = '', name, args }) => ({ type: 'call', id, tool: name, input: args }));
}
