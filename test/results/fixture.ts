import { readFileSync } from 'node:fs';

/** The output of a real tool, run on a tiny project. `name` is like `jest/pass`. */
export function fixture(name: string): string {
  return readFileSync(new URL(`../fixtures/results/${name}.txt`, import.meta.url), 'utf8');
}

/** Builds an output from its lines. */
export function lines(...texts: string[]): string {
  return `${texts.join('\n')}\n`;
}
