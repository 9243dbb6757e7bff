/**
 * Real pipes. Node gives a child sockets, on which `> /dev/stdout` fails, and has no call that makes a pipe. So a
 * shell makes them, and they are opened through /proc. A named FIFO would not do: `cat /dev/stdin` blocks on one
 * whose writer has finished.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, openSync } from 'node:fs';
import { LINGER_MS } from '../platform/lifeline.ts';

/** The innermost shell gives its pid, and holds a pipe on each of three descriptors until our input to it ends. */
const PIPE_MAKER = `exec 3<&0; : | { exec 4<&0; : | { exec 5<&0; : | /bin/sh -c 'exec 6<&0; echo $$; read _ <&3'; }; }`;
const MADE_DESCRIPTORS = [4, 5, 6];

/** Making pipes costs a few processes, so runs that follow one another share them. */
const spare: Pipe[] = [];
let closing: NodeJS.Timeout | undefined;

export class Pipe {
  /** Keeps the pipe in being. It is never read. */
  readonly #anchor: number;

  constructor(path: string) {
    this.#anchor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  }

  open(end: 'read' | 'write', mode: 'blocking' | 'non-blocking'): number {
    const access = end === 'read' ? constants.O_RDONLY : constants.O_WRONLY;
    return openSync(`/proc/self/fd/${this.#anchor}`, access | (mode === 'blocking' ? 0 : constants.O_NONBLOCK));
  }

  /** Only for a pipe that is empty and has no writer, so that no straggler can write into the next run. */
  recycle(): void {
    spare.push(this);
    closing ??= setTimeout(closeSpares, LINGER_MS).unref();
    closing.refresh();
  }

  close(): void {
    closeSync(this.#anchor);
  }
}

/** Up to three. Undefined where they cannot be made. */
export async function takePipes(count: number): Promise<Pipe[] | undefined> {
  if (spare.length >= count) return spare.splice(0, count);
  const made = await makePipes().catch(() => undefined);
  for (const extra of made?.splice(count) ?? []) extra.recycle();
  return made;
}

async function makePipes(): Promise<Pipe[]> {
  const maker = spawn('/bin/sh', ['-c', PIPE_MAKER], { cwd: '/', env: {}, stdio: ['pipe', 'pipe', 'ignore'] });
  await once(maker, 'spawn');
  const closed = once(maker, 'close');
  try {
    const [pid] = await Promise.race([once(maker.stdout, 'data'), closed]);
    return MADE_DESCRIPTORS.map((descriptor) => new Pipe(`/proc/${Number(pid)}/fd/${descriptor}`));
  } finally {
    maker.stdin.destroy();
    await closed;
  }
}

function closeSpares(): void {
  for (const pipe of spare.splice(0)) pipe.close();
  closing = undefined;
}
