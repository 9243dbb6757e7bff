import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

/** Long enough to hear that a last write failed, and too short for a stuck reader to hold up the verdict. */
const FLUSH_MS = 100;

/** A caller's stream. It may be slow, stuck or broken, and none of that may hang the run or crash the caller. */
export class Sink {
  error: Error | undefined;
  readonly #stream: Writable;
  #pausedSource: Readable | undefined;
  #lastWrite: Promise<void> = Promise.resolve();

  constructor(stream: Writable) {
    this.#stream = stream.on('error', this.#fail).on('drain', this.#resume).on('close', this.#resume);
  }

  get isFull(): boolean {
    return this.#pausedSource !== undefined;
  }

  /** Pauses `source` for as long as the stream is full. */
  write(chunk: Buffer, source: Readable | undefined): void {
    if (this.error || !this.#stream.writable) return;
    this.#lastWrite = new Promise((resolve) => {
      const hasRoom = this.#stream.write(Buffer.from(chunk), (error) => resolve(error ? this.#fail(error) : undefined));
      if (!hasRoom) this.#pausedSource = source?.pause();
    });
  }

  async release(): Promise<void> {
    this.#stream.off('drain', this.#resume).off('close', this.#resume);
    // A stream that failed has yet to announce it, so that one keeps its listener.
    void this.#lastWrite.then(() => this.error ?? this.#stream.off('error', this.#fail));
    const flushed = new AbortController();
    await Promise.race([this.#lastWrite, sleep(FLUSH_MS, undefined, { signal: flushed.signal }).catch(() => {})]);
    flushed.abort();
  }

  readonly #fail = (error: Error): void => {
    this.error ??= error;
    this.#resume();
  };

  readonly #resume = (): void => {
    this.#pausedSource?.resume();
    this.#pausedSource = undefined;
  };
}
