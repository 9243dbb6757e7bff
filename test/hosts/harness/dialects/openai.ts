import { type Dialect, OUTPUT_TOKENS, sendEvents, type Turn, USUAL_INPUT_TOKENS } from './dialect.ts';

interface Body {
  tools?: unknown[];
  input: { type?: string; role?: string; call_id?: string; tools?: unknown[] }[];
}

const COMPACTION = 'compaction_trigger';

export const openai: Dialect<Body> = {
  route: /\/responses/,
  hasTools: (body) => [body, ...body.input].some(({ tools = [] }) => tools.length > 0),
  latest: ({ input }) => input.findLast((item) => item.role === 'user' || item.call_id || item.type === COMPACTION),
  reply(response, turn, { id, body }) {
    const { inputTokens = USUAL_INPUT_TOKENS } = turn;
    // A compaction on the server answers with an item that only the server can read.
    const isOpaque = body.input.some(({ type }) => type === COMPACTION);
    const items = isOpaque ? [{ type: 'compaction', id: `cmp_${id}`, encrypted_content: 'opaque' }] : itemsOf(turn, id);
    const usage = {
      input_tokens: inputTokens,
      output_tokens: OUTPUT_TOKENS,
      total_tokens: inputTokens + OUTPUT_TOKENS,
    };
    sendEvents(response, [
      { type: 'response.created', response: { id: `resp_${id}` } },
      ...items.map((item, index) => ({ type: 'response.output_item.done', output_index: index, item })),
      { type: 'response.completed', response: { id: `resp_${id}`, usage } },
    ]);
  },
};

function itemsOf({ text, tool, input, namespace }: Turn, id: string): unknown[] {
  const message = { type: 'message', id: `msg_${id}`, role: 'assistant', content: [{ type: 'output_text', text }] };
  const named = { id: `fc_${id}`, call_id: `call_${id}`, name: tool, namespace };
  const call =
    typeof input === 'string'
      ? { type: 'custom_tool_call', ...named, input }
      : { type: 'function_call', ...named, arguments: JSON.stringify(input) };
  return [...(text ? [message] : []), ...(tool ? [call] : [])];
}
