import { type Dialect, OUTPUT_TOKENS, sendEvents, sendJson, USUAL_INPUT_TOKENS } from './dialect.ts';

interface Body {
  model: string;
  stream?: boolean;
  tools?: unknown[];
  messages: { role: string }[];
}

type Block = { type: 'text'; text: string } | { type: 'tool_use'; id: string; name: string; input: unknown };

export const anthropic: Dialect<Body> = {
  route: /\/messages/,
  hasTools: ({ tools = [] }) => tools.length > 0,
  latest: ({ messages }) => messages.findLast(({ role }) => role === 'user'),
  reply(response, { text, tool, input, inputTokens = USUAL_INPUT_TOKENS }, { id, body }) {
    const blocks: Block[] = [];
    if (text) blocks.push({ type: 'text', text });
    if (tool) blocks.push({ type: 'tool_use', id: `toolu_${id}`, name: tool, input });
    const stop = { stop_reason: tool ? 'tool_use' : 'end_turn', stop_sequence: null };
    const usage = { input_tokens: inputTokens, output_tokens: OUTPUT_TOKENS };
    const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model: body.model, usage };
    if (!body.stream) return sendJson(response, { ...message, ...stop, content: blocks });

    sendEvents(response, [
      { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
      ...blocks.flatMap(eventsOf),
      { type: 'message_delta', delta: stop, usage },
      { type: 'message_stop' },
    ]);
  },
};

function eventsOf(block: Block, index: number): Record<string, unknown>[] {
  const [empty, delta] =
    block.type === 'text'
      ? [{ text: '' }, { type: 'text_delta', text: block.text }]
      : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
  return [
    { type: 'content_block_start', index, content_block: { ...block, ...empty } },
    { type: 'content_block_delta', index, delta },
    { type: 'content_block_stop', index },
  ];
}
