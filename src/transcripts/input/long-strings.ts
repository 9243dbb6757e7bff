import { noteSkipped } from '../damage.ts';
import type { Damage } from '../types.ts';
import type { Chunks } from './chunks.ts';

/** Stands where saydid dropped the middle of a text. */
export const GAP = '\n[left out by saydid]\n';

const KEPT_AT_EACH_END = 1024 * 1024;
const ESCAPED_GAP = Buffer.from(JSON.stringify(GAP).slice(1, -1));
const LONGEST_ESCAPE = '\\u0000'.length;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const NEWLINE = 0x0a;

/**
 * Drops the middle of JSON strings of several megabytes before they are ever held whole. The record of a command
 * that printed 50 MB then still gives its status and the summary at the end of its output.
 */
export async function* shortenLongStrings(chunks: Chunks, damage: Damage): Chunks {
  let passed = 0;
  let tail = new Tail();
  let startsEscaped = false;
  for await (const chunk of chunks) {
    const isInside = liesInsideString(chunk, startsEscaped);
    startsEscaped = isEscaped(chunk, chunk.length, startsEscaped);
    if (!isInside) {
      yield* tail.release(damage);
      tail = new Tail();
      passed = 0;
      yield chunk;
    } else if (passed < KEPT_AT_EACH_END) {
      passed += chunk.length;
      yield chunk;
    } else {
      tail.add(chunk);
    }
  }
  yield* tail.release(damage);
}

/** The latest chunks of a long string, and the first one, which is where the cut begins. */
class Tail {
  #first: Buffer | undefined;
  readonly #latest: Buffer[] = [];
  #held = 0;
  #dropped = 0;

  add(chunk: Buffer): void {
    this.#latest.push(chunk);
    this.#held += chunk.length;
    while (this.#held > KEPT_AT_EACH_END && this.#latest.length > 1) {
      const oldest = this.#latest.shift() as Buffer;
      this.#held -= oldest.length;
      if (this.#first === undefined) this.#first = oldest;
      else this.#dropped += oldest.length;
    }
  }

  release(damage: Damage): Buffer[] {
    if (this.#first === undefined) return this.#latest;
    if (this.#dropped === 0) return [this.#first, ...this.#latest];
    noteSkipped(damage, this.#dropped);
    const end = Buffer.concat(this.#latest);
    return [this.#first.subarray(0, safeCut(this.#first)), ESCAPED_GAP, end.subarray(safeCut(end))];
  }
}

/** A chunk with no bare quote and no line end. For an ordinary chunk, the first quote settles it. */
function liesInsideString(chunk: Buffer, startsEscaped: boolean): boolean {
  for (let quote = chunk.indexOf(QUOTE); quote !== -1; quote = chunk.indexOf(QUOTE, quote + 1)) {
    if (!isEscaped(chunk, quote, startsEscaped)) return false;
  }
  return !chunk.includes(NEWLINE);
}

/** Whether an odd number of backslashes leads up to a position, counting those at the end of the previous chunk. */
function isEscaped(chunk: Buffer, position: number, startsEscaped: boolean): boolean {
  let start = position;
  while (start > 0 && chunk[start - 1] === BACKSLASH) start -= 1;
  const carried = start === 0 && startsEscaped ? 1 : 0;
  return (position - start + carried) % 2 === 1;
}

/** A position that splits no escape: at the start of a run of backslashes, or anywhere far from one. */
function safeCut(bytes: Buffer): number {
  for (let at = bytes.indexOf(BACKSLASH, 1); at !== -1; at = bytes.indexOf(BACKSLASH, at + 1)) {
    if (bytes[at - 1] !== BACKSLASH) return at;
  }
  return Math.min(bytes.lastIndexOf(BACKSLASH) + 1 + LONGEST_ESCAPE, bytes.length);
}
