import { createHash } from 'node:crypto';
import { type BigIntStats, createReadStream, existsSync, lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { type IndexedFile, listTreeFiles, stampOf, type TreeFiles } from './tree-files.ts';

/** `bytes` counts only the files that have to be read: those that git's index does not vouch for. */
export interface TreeLimits {
  files: number;
  bytes: number;
}

const LIMITS: TreeLimits = { files: 100_000, bytes: 256 * 1024 * 1024 };
const MAX_WHOLE_READ_BYTES = 256 * 1024;
const FILES_BETWEEN_YIELDS = 200;
const OWNER_EXECUTES = 0o100n;

/**
 * A digest of the names, contents and executable bits of the tracked and the untracked, unignored files in the
 * repository around `folder`. Staging and committing do not change it. It is undefined outside a repository, beyond
 * the limits, or if a file cannot be read: a digest of a part could call a changed tree unchanged.
 * `counts` picks the files by their paths from the root.
 */
export function digestTree(
  folder: string,
  limits: TreeLimits = LIMITS,
  counts: (path: string) => boolean = () => true,
): Promise<string | undefined> {
  return digestRepository(folder, { ...limits }, counts).catch(() => undefined);
}

async function digestRepository(folder: string, budget: TreeLimits, counts = (_path: string) => true): Promise<string> {
  const tree = await listTreeFiles(folder);
  if (tree === undefined) throw new Error(`git cannot list ${folder}`);
  spend(budget, 'files', tree.files.size);

  const digest = createHash('sha256');
  for (const [position, path] of [...tree.files.keys()].filter(counts).sort().entries()) {
    if (position % FILES_BETWEEN_YIELDS === 0) await yieldToEventLoop();
    const description = await describe(tree, path, budget);
    if (description !== undefined) digest.update(`${description} ${path}\0`, 'latin1');
  }
  return digest.digest('hex');
}

/** Undefined for what has no content: a deleted file, a socket, a submodule that is not checked out. */
async function describe(tree: TreeFiles, path: string, budget: TreeLimits): Promise<string | undefined> {
  const file = Buffer.concat([Buffer.from(`${tree.root}/`), Buffer.from(path, 'latin1')]);
  const stats = statIfPresent(file);
  if (stats?.isSymbolicLink()) return `link ${readlinkSync(file, 'hex')}`;
  if (stats?.isDirectory()) return describeFolder(file.toString(), budget);
  if (!stats?.isFile()) return undefined;

  const kind = stats.mode & OWNER_EXECUTES ? 'program' : 'file';
  const indexed = tree.files.get(path);
  if (isUnchanged(indexed, stats, tree.indexWritten)) return `${kind} ${indexed.blob}`;
  spend(budget, 'bytes', Number(stats.size));
  return `${kind} ${await hashAsBlob(file, stats.size, tree.algorithm)}`;
}

async function describeFolder(folder: string, budget: TreeLimits): Promise<string | undefined> {
  return existsSync(join(folder, '.git')) ? `repository ${await digestRepository(folder, budget)}` : undefined;
}

/** A file written in the same clock tick as the index may have changed again without a new stamp. */
function isUnchanged(
  indexed: IndexedFile | undefined,
  stats: BigIntStats,
  indexWritten: bigint,
): indexed is IndexedFile {
  return indexed?.stamp === stampOf(stats) && stats.mtimeNs < indexWritten;
}

/** Gives the id that git would, so that a file counts the same whether it was read or found in the index. */
async function hashAsBlob(file: Buffer, size: bigint, algorithm: string): Promise<string> {
  const hash = createHash(algorithm).update(`blob ${size}\0`);
  if (size <= MAX_WHOLE_READ_BYTES) return hash.update(readFileSync(file)).digest('hex');
  for await (const chunk of createReadStream(file, { end: Number(size) - 1 })) hash.update(chunk);
  return hash.digest('hex');
}

function statIfPresent(file: Buffer): BigIntStats | undefined {
  try {
    return lstatSync(file, { bigint: true });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw error;
  }
}

function spend(budget: TreeLimits, resource: keyof TreeLimits, amount: number): void {
  budget[resource] -= amount;
  if (budget[resource] < 0) throw new RangeError(`the tree has too many ${resource}`);
}
