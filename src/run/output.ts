import type { Readable, Writable } from 'node:stream';
import { Capture } from './capture.ts';
import type { Outlet, StreamName } from './platform/types.ts';

type Sinks = Partial<Record<StreamName, Writable>>;

/** Keeps a command's output for the report, and passes it on at the pace of whoever reads it. */
export class Output {
  readonly stdout = new Capture();
  readonly stderr = new Capture();
  readonly #sinks: Sinks;
  /** For each stream that is waiting for its sink, the function that lets it go on. */
  readonly #held = new Map<StreamName, () => void>();
  #outlets: Outlet[] = [];

  constructor({ stdout, stderr }: Sinks) {
    this.#sinks = { stdout, stderr };
  }

  get bytes(): number {
    return this.stdout.bytes + this.stderr.bytes;
  }

  /** Whether the command is being kept waiting by our side, which is no stall of its own. */
  get isHeldBack(): boolean {
    return this.#held.size > 0;
  }

  attach(outlets: Outlet[]): void {
    this.#outlets = outlets;
  }

  take(name: StreamName, chunk: Buffer): void {
    this[name].add(chunk);
    const sink = this.#sinks[name];
    if (!sink?.writable || sink.write(Buffer.from(chunk)) || this.#held.has(name)) return;
    const source = this.#outlets[name === 'stdout' ? 0 : 1]?.stream;
    if (source) this.#holdBack(name, source, sink);
  }

  async finish(): Promise<void> {
    await Promise.all(this.#outlets.splice(0).map((outlet) => outlet.finish()));
    for (const release of this.#held.values()) release();
  }

  #holdBack(name: StreamName, source: Readable, sink: Writable): void {
    const release = (): void => {
      sink.off('drain', release).off('close', release);
      this.#held.delete(name);
      source.resume();
    };
    sink.on('drain', release).on('close', release);
    this.#held.set(name, release);
    source.pause();
  }
}
