import { type Dialect, OUTPUT_TOKENS, sendEvents, sendJson, USUAL_INPUT_TOKENS } from './dialect.ts';

interface Body {
  tools?: { functionDeclarations?: unknown[] }[];
  contents: unknown[];
}

export const gemini: Dialect<Body> = {
  route: /generateContent/i,
  hasTools: ({ tools = [] }) => tools.some(({ functionDeclarations = [] }) => functionDeclarations.length > 0),
  latest: ({ tools = [], contents }) => (tools.length > 0 ? undefined : contents.at(-1)),
  reply(response, { text, tool, input, inputTokens = USUAL_INPUT_TOKENS }, { id, path }) {
    const parts = [...(text ? [{ text }] : []), ...(tool ? [{ functionCall: { name: tool, args: input } }] : [])];
    const answer = {
      responseId: `resp_${id}`,
      candidates: [{ index: 0, finishReason: 'STOP', content: { role: 'model', parts } }],
      usageMetadata: {
        promptTokenCount: inputTokens,
        candidatesTokenCount: OUTPUT_TOKENS,
        totalTokenCount: inputTokens + OUTPUT_TOKENS,
      },
    };
    if (path.includes('streamGenerateContent')) sendEvents(response, [answer]);
    else sendJson(response, answer);
  },
};
