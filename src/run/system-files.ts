import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { attempt } from '../model/attempt.ts';

// The kernel's files vanish with their process and may be closed to us. Either way they read as empty.

export function readText(path: string): string {
  return attempt(() => readFileSync(path, 'utf8')) ?? '';
}

export function readLink(path: string): string {
  return attempt(() => readlinkSync(path)) ?? '';
}

/** The entries of a folder that are numbers, such as processes, threads or descriptors, in order. */
export function listNumbers(folder: string): number[] {
  const names = attempt(() => readdirSync(folder)) ?? [];
  return names
    .map(Number)
    .filter(Number.isInteger)
    .sort((left, right) => left - right);
}
