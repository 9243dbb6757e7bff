import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { ReadFailure, type ReadLimits, withDeadline } from '../model/reading.ts';
import { errorCode, errorMessage } from '../model/system-error.ts';
import { ACCEPTED_ENCODINGS, decodeBody, readBody } from './body.ts';
import { followRedirect } from './url.ts';

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);
const MAX_REDIRECTS = 5;

export interface HttpRequest {
  url: string;
  /** GET by default. */
  method?: 'GET' | 'PUT' | 'POST';
  headers?: Record<string, string>;
  body?: Uint8Array | string;
  /** For a GET, and only within the URL's origin. Otherwise a redirect is an answer like any other. */
  followRedirects?: boolean;
  /** Asks for a compressed body as a browser does, and gives it decoded. */
  decompress?: boolean;
  /** Adds a query that no cache has seen. Caches such as nginx ignore a client's `Cache-Control`. */
  bypassCaches?: boolean;
}

export interface HttpResponse {
  /** Where the answer came from, after any redirects. */
  url: string;
  status: number;
  /** By lower-case name. A repeated header's values are joined with commas. */
  headers: Record<string, string>;
  body: Buffer;
}

/** Resolves with any status. It rejects, always with a `ReadFailure`, if no whole answer comes within the limits. */
export function sendRequest(request: HttpRequest, { timeoutMs, maxBytes }: ReadLimits): Promise<HttpResponse> {
  return withDeadline(timeoutMs, (signal) => exchange(request, maxBytes, signal)).catch((error: unknown) => {
    if (error instanceof ReadFailure) throw error;
    // A host that refuses on several addresses gives an error with a code and no message.
    throw new ReadFailure('unreachable', `The request failed: ${errorMessage(error).trim() || errorCode(error)}.`);
  });
}

async function exchange(request: HttpRequest, maxBytes: number, signal: AbortSignal): Promise<HttpResponse> {
  let url = new URL(request.url);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const message = await send(request.bypassCaches ? withNewQuery(url) : url, request, signal);
    const { statusCode: status = 0, headers: sent } = message;
    if (request.followRedirects && REDIRECT_STATUSES.has(status) && sent.location !== undefined) {
      message.destroy();
      url = followRedirect(url, sent.location);
      continue;
    }
    const raw = await readBody(message, maxBytes);
    const body = request.decompress ? await decodeBody(raw, sent['content-encoding'], maxBytes) : raw;
    return { url: url.href, status, headers: headersOf(message), body };
  }
  throw new ReadFailure('unreachable', `It redirects more than ${MAX_REDIRECTS} times.`);
}

async function send(url: URL, request: HttpRequest, signal: AbortSignal): Promise<IncomingMessage> {
  const transport = url.protocol === 'https:' ? await import('node:https') : await import('node:http');
  const options = {
    method: request.method,
    headers: {
      'user-agent': 'saydid',
      ...(request.decompress && { 'accept-encoding': ACCEPTED_ENCODINGS }),
      ...(request.bypassCaches && { 'cache-control': 'no-cache' }),
      ...request.headers,
    },
    // The global agent may have been replaced, or given a proxy by the environment.
    agent: new transport.Agent(),
    // Left unsaid, this would follow NODE_TLS_REJECT_UNAUTHORIZED.
    rejectUnauthorized: true,
    signal,
  };
  return new Promise((resolve, reject) => {
    transport.request(url, options, resolve).on('error', reject).end(request.body);
  });
}

/** `searchParams` would encode the rest of the query anew. */
function withNewQuery(url: URL): URL {
  const fresh = new URL(url);
  fresh.search += `${url.search === '' ? '' : '&'}saydid=${randomUUID()}`;
  return fresh;
}

function headersOf({ headersDistinct }: IncomingMessage): Record<string, string> {
  return Object.fromEntries(Object.entries(headersDistinct).map(([name, values = []]) => [name, values.join(', ')]));
}
