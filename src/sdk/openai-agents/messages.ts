import type { AgentInputItem, protocol } from '@openai/agents';
import { attempt } from '../../model/attempt.ts';
import { mediaOf, textOf } from '../content.ts';
import type { Dialect, Ending, Part } from '../dialect.ts';

/** The SDK gives a failed call the status `completed`. Only its own words in the output show the failure. */
const FAILURE = /^(?:An error occurred while |Tool execution was not approved|Tool '[^']+' (?:timed out|not found))/;

/** What the results of a plain and a streamed run share. */
export interface AgentResult {
  readonly history: AgentInputItem[];
  readonly finalOutput: unknown;
  readonly interruptions: readonly unknown[];
  /** These two are a stream's. */
  readonly completed?: Promise<void>;
  readonly cancelled?: boolean;
}

export const DIALECT: Dialect<AgentInputItem> = {
  say: (content) => ({ type: 'message', role: 'user', content }),
  isSystem: (item) => 'role' in item && item.role === 'system',
  read: (item) => ('role' in item ? readMessage(item) : readItem(item)),
};

export async function readEnding(result: AgentResult): Promise<Ending<AgentInputItem>> {
  await result.completed;
  const { history } = result;
  // The SDK logs a warning if the output of an unfinished run is read.
  if (result.cancelled || result.interruptions.length > 0) return { history };
  const output = result.finalOutput;
  return { history, answer: typeof output === 'string' ? output : JSON.stringify(output) };
}

/** The SDK's words for a failure, with the cause that it would leave out. */
export function toolFailure(error: unknown): string {
  return `An error occurred while running the tool. ${error instanceof Error ? error.message : error}`;
}

function readMessage({ role, content }: protocol.MessageItem): Part[] {
  if (role === 'user') return [{ type: 'user', text: textOf(content) }];
  return role === 'assistant' ? [{ type: 'thought', text: textOf(content) }] : [];
}

function readItem(item: Exclude<AgentInputItem, { role: string }>): Part[] {
  switch (item.type) {
    case 'reasoning':
      return [{ type: 'thought', text: textOf(item.content) || textOf(item.rawContent) }];
    case 'function_call':
      return [call(item.callId, item.name, parseArguments(item.arguments))];
    case 'function_call_result': {
      const output = textOf(item.output);
      return [result(item.callId, output, item.status === 'incomplete' || FAILURE.test(output), mediaOf(item.output))];
    }
    case 'shell_call':
      return [call(item.callId, 'shell', { command: item.action.commands.join('\n') })];
    case 'shell_call_output': {
      const output = item.output.map(({ stdout, stderr }) => stdout + stderr).join('\n');
      const failed = item.output.some(({ outcome }) => outcome.type !== 'exit' || outcome.exitCode !== 0);
      return [result(item.callId, output, failed)];
    }
    case 'apply_patch_call':
      return [call(item.callId, 'apply_patch', item.operation)];
    case 'apply_patch_call_output':
      return [result(item.callId, item.output, item.status === 'failed')];
    case 'hosted_tool_call': {
      const id = item.id ?? item.name;
      const input = item.arguments ?? item.providerData?.action;
      return [call(id, item.name, input), result(id, item.output, item.status === 'failed')];
    }
    default:
      return [];
  }
}

function call(id: string, tool: string, input: unknown): Part {
  return { type: 'call', id, tool, input };
}

function result(id: string, output: unknown, failed: boolean, media?: object[]): Part {
  return { type: 'result', id, output, failed, media };
}

function parseArguments(text: string): unknown {
  return attempt(() => JSON.parse(text)) ?? text;
}
