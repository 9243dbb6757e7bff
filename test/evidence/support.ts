import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished, vi } from 'vitest';
import { parseCheck } from '../../src/app/config/check.ts';
import { type EvidenceContext, examine } from '../../src/app/evidence.ts';
import type { Examination } from '../../src/model/observation.ts';

export const LIMITS = { timeoutMs: 30_000, maxBytes: 1024 * 1024 };

/** Validates a check as a config would, and carries it out. A busy machine gets time, unless the check says otherwise. */
export function look(check: object, context: Partial<EvidenceContext> = {}): Promise<Examination> {
  return examine(parseCheck({ timeout: '30s', ...check }), { folder: '/nonexistent', ...context });
}

export function statuses({ comparisons }: Examination): string[] {
  return comparisons.map(({ status }) => status);
}

export function actuals({ comparisons }: Examination): string[] {
  return comparisons.map(({ actual }) => actual);
}

/** A server on loopback that lasts for one test. */
export async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export function setEnvironment(variables: Record<string, string>): void {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
  });
}
