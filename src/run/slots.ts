import { formatDuration } from '../model/duration.ts';
import { ABORTED, type Fence, type Intervention } from './detect.ts';

export interface SlotSettings {
  concurrency: number;
  maxStuck: number;
  stuckAfterMs: number;
  queueTimeoutMs: number;
}

export interface Slot {
  fence: Fence;
  release(): void;
}

/** The turns of a pool: first come, first served, and none held for ever by a command that is stuck. */
export class Slots {
  readonly #settings: SlotSettings;
  /** For each slot in use, how long its command has been quiet. */
  readonly #taken = new Map<Slot, number>();
  readonly #queue = new Set<() => void>();
  /** The slot whose command is being ended to make room. */
  #yielding: Slot | undefined;

  constructor(settings: SlotSettings) {
    this.#settings = settings;
  }

  get running(): number {
    return this.#taken.size;
  }

  get waiting(): number {
    return this.#queue.size;
  }

  /** Resolves to a slot, or to the reason why the wait was given up. */
  take(signal: AbortSignal | undefined): Promise<Slot | Intervention> {
    if (signal?.aborted) return Promise.resolve(ABORTED);
    if (this.#taken.size < this.#settings.concurrency) return Promise.resolve(this.#occupy());

    const { queueTimeoutMs } = this.#settings;
    return new Promise((resolve) => {
      const leave = (result: Slot | Intervention): void => {
        this.#queue.delete(admit);
        clearTimeout(timer);
        signal?.removeEventListener('abort', abort);
        resolve(result);
      };
      const admit = (): void => leave(this.#occupy());
      const abort = (): void => leave(ABORTED);
      const explanation = `It waited ${formatDuration(queueTimeoutMs)} for a free slot, and was not started.`;
      const timer = setTimeout(leave, queueTimeoutMs, { reason: 'queue_timeout', explanation });
      signal?.addEventListener('abort', abort);
      this.#queue.add(admit);
    });
  }

  #occupy(): Slot {
    const slot: Slot = {
      fence: (quietMs) => this.#mustYield(slot, quietMs),
      release: () => {
        this.#taken.delete(slot);
        if (this.#yielding === slot) this.#yielding = undefined;
        const [admitNext] = this.#queue;
        admitNext?.();
      },
    };
    this.#taken.set(slot, 0);
    return slot;
  }

  /** While others wait and too many are stuck, the one that has been quiet longest gives way. */
  #mustYield(slot: Slot, quietMs: number): boolean {
    this.#taken.set(slot, quietMs);
    const { stuckAfterMs, maxStuck } = this.#settings;
    const stuck = [...this.#taken.values()].filter((quiet) => quiet >= stuckAfterMs);
    if (this.#yielding || this.#queue.size === 0 || stuck.length <= maxStuck || quietMs < Math.max(...stuck))
      return false;
    this.#yielding = slot;
    return true;
  }
}
