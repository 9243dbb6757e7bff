import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export interface Isolation {
  cwd: string;
  /** The whole environment. Nothing is inherited. */
  env: Record<string, string>;
  /** The socket file of the server that `SERVER_URL` leads to. */
  socket: string;
}

const PORT = 8700;

/** All that a program in the namespace can reach. */
export const SERVER_URL = `http://127.0.0.1:${PORT}`;
export const SYSTEM_PATH = '/usr/bin:/bin:/usr/sbin:/sbin';

const INSIDE = fileURLToPath(new URL('inside.js', import.meta.url));
const AS_ROOT = process.getuid?.() === 0 ? [] : ['--map-root-user'];
// The shell stays as process 1, to reap orphans. When it ends, the kernel ends all that a host left running.
const SHELL = ['sh', '-c', 'ip link set lo up && "$@"; exit $?', 'sh'];
const NAMESPACE = [...AS_ROOT, '--net', '--pid', '--fork', '--mount-proc', '--kill-child', ...SHELL];

/** Starts a program in a network and process namespace of its own. */
export function spawnIsolated(command: string[], { cwd, env, socket }: Isolation): ChildProcessWithoutNullStreams {
  return spawn('unshare', [...NAMESPACE, process.execPath, INSIDE, socket, String(PORT), ...command], { cwd, env });
}

/** Hosts are taken only from `HOSTS_BIN`, and never from the user's own installation. */
export function hostPath(program: string): string {
  return join(process.env.HOSTS_BIN ?? '/no-hosts', program);
}

/** For `describe.skipIf(cannotRun('codex'))`. It says how to install what is missing, and in CI it throws instead. */
export function cannotRun(program: string): boolean {
  const obstacle = findObstacle(program);
  if (obstacle === undefined) return false;
  if (process.env.CI) throw new Error(obstacle);
  process.stderr.write(`Skipped. ${obstacle}\n`);
  return true;
}

function findObstacle(program: string): string | undefined {
  if (!existsSync(hostPath(program))) {
    return `$HOSTS_BIN has no ${program}. In bash: source .ci/programs.sh && install_hosts /tmp/saydid-hosts`;
  }
  const { status } = spawnSync('unshare', [...NAMESPACE, 'true'], { env: { PATH: SYSTEM_PATH } });
  return status === 0 ? undefined : 'Hosts run only in Linux namespaces. Install util-linux and iproute2.';
}
