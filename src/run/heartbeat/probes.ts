import { type BigIntStats, statSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { connect } from 'node:net';
import { isAbsolute } from 'node:path';
import { SaydidError } from '../../model/errors.ts';
import { maskSecrets } from '../../model/redact.ts';
import type { Heartbeat } from '../../model/run.ts';

export interface Probe {
  /** What is probed, fit to show. */
  subject: string;
  /** Gives what went wrong, or nothing for a beat. It never rejects, and lets go of its socket on `signal`. */
  listen(signal: AbortSignal): Promise<string | undefined>;
}

const PROBES = { http: httpProbe, tcp: tcpProbe, file: fileProbe };
const TCP_ADDRESS = /^(?:(?:\[(?<ipv6>[\da-f:.]+)\]|(?<name>[\w.-]+)):)?(?<port>\d{1,5})$/i;
const MAX_PORT = 65_535;

const PLAIN_ERRORS: Record<string, string> = {
  ECONNREFUSED: 'connection refused',
  ECONNRESET: 'connection reset',
  ENOENT: 'it does not exist',
  ENOTFOUND: 'no such host',
};

/** Throws `bad_usage` unless the heartbeat names exactly one well-formed thing to probe. */
export function probeFor(heartbeat: Heartbeat): Probe {
  const fields: Record<string, unknown> = { ...heartbeat };
  const [given, ...others] = Object.entries(PROBES).filter(([kind]) => fields[kind] !== undefined);
  if (given === undefined || others.length > 0) {
    throw new SaydidError('bad_usage', 'A heartbeat needs exactly one of http, tcp and file.');
  }
  const [kind, createProbe] = given;
  return createProbe(String(fields[kind]));
}

function httpProbe(address: string): Probe {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw malformed(address, 'an HTTP address. Write it as http://localhost:3000/health');
  }

  const askStatus = async (signal: AbortSignal): Promise<string | undefined> => {
    const { get } = url.protocol === 'https:' ? await import('node:https') : await import('node:http');
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      // An agent of its own uses no proxy and keeps no connection.
      const request = get(url, { agent: false, signal }, ({ statusCode = 0 }) => {
        resolve(statusCode >= 200 && statusCode < 400 ? undefined : `status ${statusCode}`);
        request.destroy();
      });
      request.on('error', reject);
    });
  };
  // Credentials and the query stay out of the report.
  return { subject: url.origin + url.pathname, listen: (signal) => askStatus(signal).catch(describeError) };
}

function tcpProbe(address: string): Probe {
  const { ipv6, name, port: digits } = TCP_ADDRESS.exec(address)?.groups ?? {};
  const port = Number(digits);
  if (!(port >= 1 && port <= MAX_PORT)) {
    throw malformed(address, 'a TCP address. Write it as localhost:5432, [::1]:5432 or 5432');
  }

  const host = ipv6 ?? name ?? 'localhost';
  const listen = (signal: AbortSignal): Promise<string | undefined> =>
    new Promise((resolve) => {
      const socket = connect({ host, port, signal }, () => {
        resolve(undefined);
        socket.destroy();
      });
      socket.on('error', (error) => resolve(describeError(error)));
    });
  return { subject: (ipv6 ?? name) ? address : `${host}:${port}`, listen };
}

function fileProbe(path: string): Probe {
  if (!isAbsolute(path) || path.includes('\0')) throw malformed(path, 'an absolute path');

  // A file that an earlier run left behind is no sign of life.
  let lastVersion = versionNow(path);
  const compare = async (): Promise<string | undefined> => {
    const previous = lastVersion;
    lastVersion = versionOf(await stat(path, { bigint: true }));
    return lastVersion === previous ? 'it has not changed' : undefined;
  };
  return { subject: path, listen: () => compare().catch(describeError) };
}

function versionNow(path: string): string | undefined {
  try {
    return versionOf(statSync(path, { bigint: true }));
  } catch {
    return undefined;
  }
}

function versionOf({ ino, size, mtimeNs, ctimeNs }: BigIntStats): string {
  return [ino, size, mtimeNs, ctimeNs].join();
}

function describeError({ code = '', message }: NodeJS.ErrnoException): string {
  return PLAIN_ERRORS[code] ?? (message.trim() || code);
}

function malformed(value: string, expected: string): SaydidError {
  return new SaydidError('bad_usage', `The heartbeat "${maskSecrets(value)}" is not ${expected}.`);
}
