import { attempt } from '../../model/attempt.ts';
import type { MessageFormat } from './types.ts';

const MAX_CHECKPOINTS = 200;
const MAX_REMARKS = 50;

/** Shows `text` in place of the messages from `from` up to `to`. Where the two are equal, it only adds the text. */
interface Edit {
  from: number;
  to: number;
  text: string;
}

/** A model call: how many steps had ended by then, and how long the history was. No tool call is open at one. */
interface Checkpoint {
  steps: number;
  position: number;
}

/**
 * What the model is shown of a history that somebody else keeps and adds to. The same edits are made at every call,
 * so a provider's prompt cache stays valid.
 */
export class Conversation {
  #edits: Edit[] = [];
  #checkpoints: Checkpoint[] = [];
  /** The first call after the user's latest message. It is kept however old it gets. */
  #subtask: Checkpoint | undefined;
  #length = 0;
  #last: unknown;

  /** Takes note of a model call. If the history was trimmed or replaced, all positions in it are void. */
  follow(history: readonly unknown[], steps: number): void {
    if (this.#length > 0 && !isSameMessage(history[this.#length - 1], this.#last)) {
      this.#edits = [];
      this.startSubtask();
    }
    this.#length = history.length;
    this.#last = history.at(-1);

    const checkpoint = { steps, position: history.length };
    this.#subtask ??= checkpoint;
    this.#checkpoints.push(checkpoint);
    if (this.#checkpoints.length > MAX_CHECKPOINTS) this.#checkpoints.shift();
  }

  startSubtask(): void {
    this.#subtask = undefined;
    this.#checkpoints = [];
  }

  add(text: string): void {
    this.#edits.push({ from: this.#length, to: this.#length, text });
    const remarks = this.#edits.filter(({ from, to }) => from === to);
    if (remarks.length > MAX_REMARKS) this.#edits = this.#edits.filter((edit) => edit !== remarks[0]);
  }

  /** The last model call that came before this step, or failing that, the subtask's first. */
  checkpointBefore(step: number): Checkpoint {
    const fallback = this.#subtask ?? { steps: step, position: this.#length };
    return this.#checkpoints.findLast(({ steps }) => steps <= step) ?? fallback;
  }

  /** Shows the text in place of all that came after a position. */
  replaceFrom(from: number, text: string): void {
    this.#edits = [...this.#edits.filter(({ to }) => to <= from), { from, to: this.#length, text }];
    this.#checkpoints = this.#checkpoints.filter(({ position }) => position <= from || position === this.#length);
    if (this.#subtask && this.#subtask.position > from) this.#subtask = this.#checkpoints.at(-1);
  }

  show<Message>(history: readonly Message[], { say, isSystem, isUser }: MessageFormat<Message>): Message[] {
    const parts: (readonly Message[])[] = [];
    let position = 0;
    for (const { from, to, text } of this.#edits) {
      const kept = history.slice(from, to).filter((message) => isSystem?.(message) || isUser?.(message));
      parts.push(history.slice(position, from), kept, [say(text)]);
      position = to;
    }
    return ([] as Message[]).concat(...parts, history.slice(position));
  }
}

/** Between two turns, an SDK may hand over copies. */
function isSameMessage(a: unknown, b: unknown): boolean {
  return a === b || attempt(() => JSON.stringify(a) === JSON.stringify(b)) === true;
}
