import { execFile, execFileSync } from 'node:child_process';
import { chownSync, existsSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { findProgram, freePorts, HOST, serverFolder, startServer } from './process.js';

/** Debian keeps the server's programs off PATH. */
const DEBIAN_VERSIONS = '/usr/lib/postgresql';

export function findPostgres() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  return findProgram(
    'postgres',
    versions.map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
  );
}

/**
 * Starts an empty PostgreSQL that trusts the superuser in `url`. `query` gives a statement's rows.
 *
 * @returns {Promise<{ url: string, query(sql: string): Promise<object[]>, stop(): Promise<void> }>}
 */
export async function startPostgres() {
  const folder = serverFolder('postgres');
  const user = process.getuid() === 0 ? unprivilegedUser() : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const program = realpathSync(findPostgres());
  await createCluster(join(dirname(program), 'initdb'), folder, user);

  const [port] = await freePorts(1);
  const query = (sql) => queryOnce(port, sql);
  const settings = [`port=${port}`, `listen_addresses=${HOST}`, 'unix_socket_directories=', 'fsync=off'];
  const stop = await startServer({
    command: [program, '-D', 'data', ...settings.flatMap((setting) => ['-c', setting])],
    folder,
    user,
    stopSignal: 'QUIT',
    isReady: () => query('select 1'),
  });
  return { url: `postgres://postgres@${HOST}:${port}/postgres`, query, stop };
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser() {
  const idOf = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: idOf('-u'), gid: idOf('-g') };
}

async function createCluster(initdb, folder, user) {
  const flags = ['-D', 'data', '-A', 'trust', '-U', 'postgres', '-E', 'UTF8', '--no-locale', '--no-sync'];
  try {
    await promisify(execFile)(initdb, flags, { cwd: folder, env: { PATH: process.env.PATH, TZ: 'UTC' }, ...user });
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}

async function queryOnce(port, sql) {
  const client = new pg.Client({ host: HOST, port, user: 'postgres', database: 'postgres', ssl: false });
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}
