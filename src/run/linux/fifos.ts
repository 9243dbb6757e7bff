/**
 * Real pipes. Node gives a child sockets, on which `> /dev/stdout` fails, and it has no call that makes a pipe.
 * So these are FIFOs, unlinked at once and reopened through /proc.
 */
import { execFile } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { LINGER_MS } from '../platform/lifeline.ts';
import { findSystemProgram } from '../program.ts';

/** Making a FIFO costs a process, so runs that follow one another share them. */
const spare: Fifo[] = [];
let closing: NodeJS.Timeout | undefined;

export class Fifo {
  /** Keeps the FIFO in being. It is never read. */
  readonly #anchor: number;

  constructor(path: string) {
    this.#anchor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  }

  /** Opening an end that blocks would wait for the other, so a reader's end needs a writer first. */
  open(end: 'read' | 'write', mode: 'blocking' | 'non-blocking'): number {
    const access = end === 'read' ? constants.O_RDONLY : constants.O_WRONLY;
    return openSync(`/proc/self/fd/${this.#anchor}`, access | (mode === 'blocking' ? 0 : constants.O_NONBLOCK));
  }

  /** Only for a FIFO that was read to its end: then it is empty, and no straggler can write into the next run. */
  recycle(): void {
    spare.push(this);
    closing ??= setTimeout(closeSpares, LINGER_MS).unref();
    closing.refresh();
  }

  close(): void {
    closeSync(this.#anchor);
  }
}

/** Undefined where none can be made, as with a read-only temporary folder. */
export async function takeFifos(count: number): Promise<Fifo[] | undefined> {
  if (spare.length >= count) return spare.splice(0, count);
  let folder: string | undefined;
  try {
    const made = mkdtempSync(join(tmpdir(), 'saydid-'));
    folder = made;
    const paths = Array.from({ length: count }, (_, index) => join(made, String(index)));
    await promisify(execFile)(findSystemProgram('mkfifo') ?? 'mkfifo', paths);
    return paths.map((path) => new Fifo(path));
  } catch {
    return undefined;
  } finally {
    if (folder !== undefined) rmSync(folder, { recursive: true, force: true });
  }
}

function closeSpares(): void {
  for (const fifo of spare.splice(0)) fifo.close();
  closing = undefined;
}
