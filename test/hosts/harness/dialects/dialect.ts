import type { ServerResponse } from 'node:http';

/** One answer of the model: words, a call of a tool, or both. */
export interface Turn {
  text?: string;
  tool?: string;
  /** Text for a tool that takes no JSON. */
  input?: Record<string, unknown> | string;
  namespace?: string;
  /** What the model says that the request cost. A large number makes a host compact. */
  inputTokens?: number;
}

/** One maker's API. */
export interface Dialect<Body = never> {
  route: RegExp;
  /** Hosts also ask for titles and the like, but only the agent's own requests offer tools. */
  hasTools(body: Body): boolean;
  /** The part of a request that would ask for a summary. */
  latest(body: Body): unknown;
  reply(response: ServerResponse, turn: Turn, request: { id: string; path: string; body: Body }): void;
}

export const OUTPUT_TOKENS = 20;
export const USUAL_INPUT_TOKENS = 1000;

export function sendEvents(response: ServerResponse, events: Record<string, unknown>[]): void {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) {
    if (event.type) response.write(`event: ${event.type}\n`);
    response.write(`data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}

export function sendJson(response: ServerResponse, value: unknown, status = 200): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
}
