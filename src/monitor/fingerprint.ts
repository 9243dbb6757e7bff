import { createHash } from 'node:crypto';

/** What is read of a text, half from each end. */
const CLIP_LENGTH = 3000;
/** Far more than a host shows to a model, and hashed in a fraction of a millisecond. */
const MAX_HASHED_LENGTH = 128 * 1024;
const SKETCH_LENGTH = 24;
const SKETCH_LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const WORD = /[\p{L}\p{N}]+/gu;

/** Equal only for equal texts. One too long to read gets its step's own mark, so it proves no repetition. */
export function fingerprint(text: string, index: number): string {
  if (text.length > MAX_HASHED_LENGTH) return `#${index}`;
  return createHash('sha256').update(text).digest('base64').slice(0, 8);
}

export function clip(text: string): string {
  if (text.length <= CLIP_LENGTH) return text;
  return `${text.slice(0, CLIP_LENGTH / 2)}\n…\n${text.slice(-CLIP_LENGTH / 2)}`;
}

/** A number for each word, by FNV-1a. */
export function splitWords(text: string): number[] {
  return (text.toLowerCase().match(WORD) ?? []).map((word) => {
    let hash = 0x811c9dc5;
    for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
    return hash >>> 0;
  });
}

/** A well-spread hash of two numbers. */
export function mix(first: number, second: number): number {
  let hash = Math.imul(first, 0x9e3779b1) ^ second;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/** A MinHash: two sets of words share each letter with a chance equal to their overlap. */
export function sketch(words: number[]): string {
  let letters = '';
  for (let seed = 1; seed <= SKETCH_LENGTH; seed++) {
    let least = 2 ** 32;
    for (const word of words) least = Math.min(least, mix(seed, word));
    letters += SKETCH_LETTERS[least % SKETCH_LETTERS.length];
  }
  return letters;
}

/** Estimates, from two sketches, the share of all their words that both texts have. */
export function likeness(first: string, second: string): number {
  let shared = 0;
  for (let at = 0; at < SKETCH_LENGTH; at++) if (first[at] === second[at]) shared += 1;
  return shared / SKETCH_LENGTH;
}
