import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const HOST = '127.0.0.1';

const START_MS = 90_000;
const POLL_MS = 50;
const LOG_LENGTH = 4000;

/** Signals the server when its input closes, which happens however this process ends. Its folder goes with it. */
const GUARD = `
  folder=$1 signal=$2; shift 2
  exec 3<&0
  "$@" </dev/null & server=$!
  { read -r _ <&3; kill -s "$signal" "$server"; } >/dev/null 2>&1 &
  wait "$server" 2>/dev/null; kill "$!" 2>/dev/null; rm -rf "$folder"`;

/** A program's path, from PATH or from one of `folders`. */
export function findProgram(name, folders = []) {
  return [...(process.env.PATH ?? '').split(delimiter), ...folders]
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** A new folder that a server's unprivileged processes can enter. */
export function serverFolder(name) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), `saydid-${name}-`)));
  chmodSync(folder, 0o755);
  return folder;
}

/** Different ports that were all free a moment ago. */
export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, HOST));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Runs `command` in `folder` until `isReady` resolves to something true, and gives the function that stops it. */
export async function startServer({ command, folder, stopSignal, isReady, user }) {
  const guard = spawn('sh', ['-c', GUARD, 'sh', folder, stopSignal, ...command], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, TMPDIR: folder, LC_ALL: 'C' },
    stdio: ['pipe', 'ignore', 'pipe'],
    // Ctrl-C must not end the guard before it has done its work.
    detached: true,
    ...user,
  });
  let log = '';
  guard.stderr.on('data', (chunk) => {
    log = (log + chunk).slice(-LOG_LENGTH);
  });
  const exited = once(guard, 'exit');
  const stop = async () => {
    guard.stdin.destroy();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };

  for (const deadline = Date.now() + START_MS; guard.exitCode === null && Date.now() < deadline; await sleep(POLL_MS)) {
    if (await isReady().catch(() => false)) return stop;
  }
  await stop();
  throw new Error(`${command[0]} did not start:\n${log}`);
}
