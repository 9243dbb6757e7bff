import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadSetup } from '../../../src/app/monitor/setup.ts';
import type { Embedder } from '../../../src/model/monitor.ts';
import { blogSteps, CART_GOAL, cartSteps, embedderWithFloor, Watched } from '../../monitor/meaning-support.ts';
import { scratchFolder } from '../../support/scratch.ts';

/** Nothing, to leave the request unanswered. */
type Answer = (input: string[]) => Promise<[status: number, body: unknown] | undefined>;

interface Endpoint {
  embedder: Embedder;
  requests: { url?: string; authorization?: string; model: string; input: string[] }[];
  warnings: string[];
}

const working: Answer = async (input) => {
  const vectors = await embedderWithFloor(0.7)(input);
  return [200, { data: vectors.map((embedding, index) => ({ index, embedding })).reverse() }];
};

async function serve(answer: Answer, timeout = '30s'): Promise<Endpoint> {
  const requests: Endpoint['requests'] = [];
  const warnings: string[] = [];
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as { model: string; input: string[] };
    requests.push({ url: request.url, authorization: request.headers.authorization, ...body });
    const answered = await answer(body.input);
    if (answered) response.writeHead(answered[0]).end(JSON.stringify(answered[1]));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  vi.stubEnv('EMBEDDER_KEY', 'open-sesame');
  onTestFinished(() => {
    vi.unstubAllEnvs();
    vi.useRealTimers();
    server.close().closeAllConnections();
  });
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/`;
  const config = { monitor: { embedder: { url, model: 'mini', apiKey: { env: 'EMBEDDER_KEY' }, timeout } } };
  const { embedder } = await loadSetup({ config, onWarning: (message) => warnings.push(message) });
  return { embedder, requests, warnings };
}

test('drift is seen through an endpoint, which is sent the goal once', async () => {
  const { embedder, requests, warnings } = await serve(working);
  const run = await new Watched('goal_drift', CART_GOAL, { embedder }).take([...cartSteps(8), ...blogSteps(12)]);
  expect(run.alarms).toEqual([19]);
  expect(requests.filter(({ input }) => input.includes(CART_GOAL))).toEqual([
    { url: '/v1/embeddings', authorization: 'Bearer open-sesame', model: 'mini', input: [CART_GOAL] },
  ]);
  expect(warnings).toEqual([]);
});

test('texts are masked and sent in batches, and vectors come back in their order', async () => {
  const { embedder, requests } = await serve(working);
  const texts = Array.from({ length: 40 }, (_, index) => `text ${index}`);
  expect(await embedder(texts)).toEqual(await embedderWithFloor(0.7)(texts));
  await embedder([`push with ghp_${'a1B2'.repeat(9)}`]);
  expect(requests.map(({ input }) => input.length)).toEqual([32, 8, 1]);
  expect(requests[2]?.input).toEqual(['push with [secret]']);
});

test.each<[string, Awaited<ReturnType<Answer>>]>([
  ['It answered with status 401', [401, { error: 'open-sesame is wrong' }]],
  ['Its answer is no list of embeddings', [200, { data: [{ embedding: 'AAAA' }] }]],
  ['It did not give one vector for each text', [200, { data: [{ embedding: [1] }] }]],
  ['Its vectors are not all of one length', [200, { data: [{ embedding: [1] }, { embedding: [1, 2] }] }]],
  ['There was no answer within 50ms', undefined],
])('%s', async (cause, answer) => {
  const { embedder, warnings } = await serve(async () => answer, answer ? '30s' : '50ms');
  await expect(embedder(['a', 'b'])).rejects.toThrow(cause);
  expect(warnings.map((warning) => warning.replace(/:\d+/, ''))).toEqual([
    `The embedder at http://127.0.0.1/v1/ failed: ${cause}. Until it works again, the monitor cannot see drift.`,
  ]);
});

test('a failing endpoint is reported once, left alone for longer each time, and used again when it works', async () => {
  let isDown = true;
  const { embedder, requests, warnings } = await serve(async (input) => (isDown ? [503, {}] : working(input)));
  vi.useFakeTimers({ toFake: ['Date'] });
  const sent: number[] = [];
  for (const seconds of [0, 4, 2, 9]) {
    vi.advanceTimersByTime(seconds * 1000);
    await expect(embedder(['a'])).rejects.toThrow();
    sent.push(requests.length);
  }
  expect(sent).toEqual([1, 1, 2, 2]);
  isDown = false;
  vi.advanceTimersByTime(2000);
  expect(await embedder(['a'])).toHaveLength(1);
  expect(warnings).toHaveLength(1);
});

test("the user's function is checked in the same way", async () => {
  const warnings: string[] = [];
  const options = {
    cwd: scratchFolder(),
    embedder: () => [[Number.NaN]],
    onWarning: (text: string) => warnings.push(text),
  };
  await expect((await loadSetup(options)).embedder(['a'])).rejects.toThrow('no number');
  expect(warnings).toHaveLength(1);
});
