import { createServer, request as forward, type IncomingMessage, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listenOnLoopback } from '../support/background.ts';

export interface Relay {
  endpoint: string;
  /** How many PUTs the store has accepted. */
  writes: number;
  /** Runs after the publisher's last look, and before the store sees the PUT. */
  beforeWrite?(): Promise<unknown>;
  afterWrite?(body: Buffer): void;
  /** Takes the place of the store's answer to a PUT. */
  answerWrite?(response: ServerResponse): void;
}

/** Stands between the publisher and a real store, to count writes and to interfere with them. */
export async function relayTo(store: string): Promise<Relay> {
  const relay: Relay = { endpoint: '', writes: 0 };

  async function pass(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, headers, url } = request;
    const body = await buffer(request);
    if (method === 'PUT') await relay.beforeWrite?.();
    const answer = await new Promise<IncomingMessage>((resolve, reject) => {
      forward(`${store}${url}`, { method, headers }, resolve).on('error', reject).end(body);
    });
    const answerBody = await buffer(answer);
    if (method === 'PUT' && answer.statusCode === 200) {
      relay.writes++;
      relay.afterWrite?.(body);
    }
    if (method === 'PUT' && relay.answerWrite) relay.answerWrite(response);
    else response.writeHead(Number(answer.statusCode), answer.headers).end(answerBody);
  }

  const server = createServer((request, response) => pass(request, response).catch(() => response.destroy()));
  relay.endpoint = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  return relay;
}
