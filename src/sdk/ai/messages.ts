import type { AssistantContent, ModelMessage, ToolContent, ToolResultPart } from 'ai';
import { mediaOf, textOf } from '../content.ts';
import type { Dialect, Part } from '../dialect.ts';

export const DIALECT: Dialect<ModelMessage> = {
  say: (content) => ({ role: 'user', content }),
  isSystem: ({ role }) => role === 'system',
  read({ role, content }) {
    if (role === 'system') return [];
    if (role === 'user') return [{ type: 'user', text: textOf(content) }];
    return typeof content === 'string' ? [{ type: 'thought', text: content }] : content.flatMap(readPart);
  },
};

function readPart(part: Exclude<AssistantContent | ToolContent, string>[number]): Part[] {
  switch (part.type) {
    case 'text':
    case 'reasoning':
      return [{ type: 'thought', text: part.text }];
    case 'tool-call':
      return [{ type: 'call', id: part.toolCallId, tool: part.toolName, input: part.input }];
    case 'tool-result':
      return [{ type: 'result', id: part.toolCallId, ...readOutput(part.output) }];
    default:
      return [];
  }
}

function readOutput(output: ToolResultPart['output']): { output: unknown; failed: boolean; media?: object[] } {
  if (output.type === 'execution-denied') return { output: output.reason, failed: true };
  if (output.type === 'content') return { output: textOf(output.value), failed: false, media: mediaOf(output.value) };
  return { output: output.value, failed: output.type.startsWith('error') };
}
