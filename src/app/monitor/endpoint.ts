import * as z from 'zod';
import { attempt } from '../../model/attempt.ts';
import { parseDuration } from '../../model/duration.ts';
import { SaydidError } from '../../model/errors.ts';
import type { Embedder } from '../../model/monitor.ts';
import { maskSecrets } from '../../model/redact.ts';
import { sendRequest } from '../../net/http.ts';
import { withoutCredentials } from '../../net/url.ts';
import type { EndpointSettings } from '../config/monitor.ts';
import { guardEmbedder } from './guarded-embedder.ts';

const DEFAULT_TIMEOUT = '2s';
/** The most that Text Embeddings Inference takes by default. */
const BATCH_SIZE = 32;
const MAX_ANSWER_BYTES = 16 * 1024 * 1024;

const answerSchema = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()) })),
});

/** The configured endpoint, with its answers checked and its failures reported. */
export function guardedEndpoint(endpoint: EndpointSettings, warn: (message: string) => void): Embedder {
  const asked = endpointEmbedder(endpoint, parseDuration(endpoint.timeout ?? DEFAULT_TIMEOUT));
  return guardEmbedder(asked, `The embedder at ${withoutCredentials(endpoint.url)}`, warn);
}

/** Asks an OpenAI-compatible endpoint. Throws `bad_config` at once if the key's variable is not set. */
function endpointEmbedder({ url, model, apiKey }: EndpointSettings, timeoutMs: number): Embedder {
  const address = new URL(url);
  address.pathname = address.pathname.replace(/(?:\/embeddings)?\/?$/, '/embeddings');
  const headers = {
    'content-type': 'application/json',
    ...(apiKey && { authorization: `Bearer ${readKey(apiKey.env)}` }),
  };

  async function embedBatch(texts: string[]): Promise<number[][]> {
    const body = JSON.stringify({ model, input: texts.map(maskSecrets) });
    const limits = { timeoutMs, maxBytes: MAX_ANSWER_BYTES };
    const answer = await sendRequest({ url: address.href, method: 'POST', headers, body }, limits);
    // The body of a refusal is not passed on, since it can repeat the key.
    if (answer.status !== 200) throw new Error(`It answered with status ${answer.status}.`);
    const { data } = answerSchema.safeParse(attempt(() => JSON.parse(answer.body.toString())));
    if (!data) throw new Error('Its answer is no list of embeddings.');
    return data.data
      .sort((first, second) => (first.index ?? 0) - (second.index ?? 0))
      .map(({ embedding }) => embedding);
  }

  return async (texts) => {
    const vectors: number[][] = [];
    for (let start = 0; start < texts.length; start += BATCH_SIZE) {
      vectors.push(...(await embedBatch(texts.slice(start, start + BATCH_SIZE))));
    }
    return vectors;
  };
}

function readKey(variable: string): string {
  const key = process.env[variable]?.trim();
  if (key) return key;
  throw new SaydidError(
    'bad_config',
    `monitor.embedder.apiKey names the variable ${variable}, which is not set. Set it.`,
  );
}
