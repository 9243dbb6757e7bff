/**
 * Gives live steps a time, without which waiting would have no budget. The calls of one reply share theirs, since none
 * of them was made in the knowledge of another's result.
 */
export class StepClock {
  /** A loop that never calls `steer` does not show where a reply ends. */
  #seesModelCalls = false;
  #timeOfReply: number | undefined;

  noteModelCall(): void {
    this.#seesModelCalls = true;
    this.#timeOfReply = undefined;
  }

  timeOfStep(): number {
    // Finer than `Date.now()`, so that two replies never share a time.
    const now = performance.timeOrigin + performance.now();
    if (!this.#seesModelCalls) return now;
    this.#timeOfReply ??= now;
    return this.#timeOfReply;
  }
}
