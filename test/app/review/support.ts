import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { Settings } from '../../../src/app/config/load.ts';
import { openProject, type Project } from '../../../src/app/project.ts';
import type { ReviewRequest } from '../../../src/app/review/open.ts';
import { scratchFolder } from '../../support/scratch.ts';

export interface Receiver {
  url: string;
  /** What it answers with. Null: it never does. */
  status: number | null;
  requests: { method?: string; path?: string; type?: string; body: string }[];
}

export const SECRET_PATH = '/hooks/only-for-the-config';

/** A webhook on loopback, whose answer quotes its own address as some real ones do. */
export async function startReceiver(): Promise<Receiver> {
  const receiver: Receiver = { url: '', status: 200, requests: [] };
  const server = createServer(async (request, response) => {
    const { method, url: path, headers } = request;
    receiver.requests.push({ method, path, type: headers['content-type'], body: await text(request) });
    if (receiver.status !== null) response.writeHead(receiver.status, { location: '/elsewhere' }).end(receiver.url);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  receiver.url = `http://127.0.0.1:${(server.address() as { port: number }).port}${SECRET_PATH}`;
  return receiver;
}

/** A project in a new folder. Two with the same `home` share a ledger. */
export async function createProject(config: Settings, home = scratchFolder()): Promise<Project> {
  const project = await openProject({ config, cwd: scratchFolder(), home, retention: '30d' });
  onTestFinished(() => project.ledger.close());
  return project;
}

export function question(fields: Partial<ReviewRequest> = {}): ReviewRequest {
  return {
    reason: 'no_change',
    about: 'pub_1',
    cause: '0',
    target: 'sitemap',
    explanation: 'The publish changed nothing.',
    waives: ['no_change'],
    evidence: { excerpt: 'raw evidence' },
    ...fields,
  };
}
