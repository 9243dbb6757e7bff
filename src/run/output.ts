import type { Writable } from 'node:stream';
import { Capture } from './capture.ts';
import type { Outlet, StreamName } from './platform/types.ts';
import { Sink } from './sink.ts';

/** Keeps a command's output for the report, and passes it on at the pace of whoever reads it. */
export class Output {
  readonly stdout = new Capture();
  readonly stderr = new Capture();
  readonly #sinks: Partial<Record<StreamName, Sink>>;
  #outlets: Outlet[] = [];

  constructor({ stdout, stderr }: Partial<Record<StreamName, Writable>>) {
    this.#sinks = { stdout: stdout && new Sink(stdout), stderr: stderr && new Sink(stderr) };
  }

  get bytes(): number {
    return this.stdout.bytes + this.stderr.bytes;
  }

  /** Whether the command is being kept waiting by our side, which is no stall of its own. */
  get isHeldBack(): boolean {
    return Object.values(this.#sinks).some((sink) => sink?.isFull);
  }

  get warnings(): string[] {
    return Object.entries(this.#sinks).flatMap(([name, sink]) =>
      sink?.error ? `Its ${name} could not be passed on: ${sink.error.message}` : [],
    );
  }

  attach(outlets: Outlet[]): void {
    this.#outlets = outlets;
  }

  take(name: StreamName, chunk: Buffer): void {
    this[name].add(chunk);
    this.#sinks[name]?.write(chunk, this.#outlets[name === 'stdout' ? 0 : 1]?.stream);
  }

  async finish(): Promise<void> {
    await Promise.all(this.#outlets.splice(0).map((outlet) => outlet.finish()));
    await Promise.all(Object.values(this.#sinks).map((sink) => sink?.release()));
  }
}
