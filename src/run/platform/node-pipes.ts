import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { OnOutput, Outlet, Stdio } from './types.ts';

/** These cannot be emptied on demand, so their end is awaited for a moment. */
const DRAIN_MS = 250;

/** The pipes that Node makes itself, which work everywhere. */
export function nodePipes(hasInput: boolean, onOutput: OnOutput): Stdio {
  return {
    forChild: [hasInput ? 'pipe' : 'ignore', 'pipe', 'pipe'],
    connect: (child) => ({
      inlet: child?.stdin ?? undefined,
      outlets: (['stdout', 'stderr'] as const).flatMap((name) => {
        const stream = child?.[name];
        return stream ? toOutlet(stream.on('data', (chunk: Buffer) => onOutput(name, chunk))) : [];
      }),
    }),
  };
}

function toOutlet(stream: Readable): Outlet {
  stream.on('error', () => {});
  return {
    stream,
    finish: async () => {
      await finished(stream.resume(), { signal: AbortSignal.timeout(DRAIN_MS), writable: false }).catch(() => {});
      stream.destroy();
    },
  };
}
