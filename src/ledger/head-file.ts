import { closeSync, constants, openSync, readFileSync, writeSync } from 'node:fs';
import { attempt } from '../model/attempt.ts';
import { sha256 } from '../signing/keys.ts';
import type { LedgerHead } from './types.ts';

const OWNER_ONLY = 0o600;
const SEQUENCE_DIGITS = 16;
const CHECKSUM_LENGTH = 8;

/** Remembers a head outside the store. */
export interface HeadKeeper {
  read(): LedgerHead | undefined;
  save(head: LedgerHead): void;
}

/**
 * Keeps the head in one line of fixed length that is overwritten in place, which needs no new space and leaves no
 * draft behind a killed process. A checksum tells a torn line from a true one.
 */
export function headFile(file: string): HeadKeeper {
  const read = (): LedgerHead | undefined => {
    const line = attempt(() => readFileSync(file, 'utf8')) ?? '';
    const [sequence, hash = ''] = line.split(/[: ]/);
    const head = { sequence: Number(sequence), hash };
    return line === toLine(head) ? head : undefined;
  };
  const save = (head: LedgerHead): void => {
    if (head.sequence <= (read()?.sequence ?? 0)) return;
    const descriptor = openSync(file, constants.O_WRONLY | constants.O_CREAT, OWNER_ONLY);
    try {
      writeSync(descriptor, toLine(head));
    } finally {
      closeSync(descriptor);
    }
  };
  return { read, save };
}

function toLine({ sequence, hash }: LedgerHead): string {
  const head = `${String(sequence).padStart(SEQUENCE_DIGITS, '0')}:${hash}`;
  return `${head} ${sha256(head).slice(0, CHECKSUM_LENGTH)}\n`;
}
