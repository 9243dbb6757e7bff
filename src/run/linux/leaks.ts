import { readdirSync } from 'node:fs';
import { readProcFile } from './processes.ts';

const CLOSE_ON_EXEC = 0o2000000;

let leaking: number[] | undefined;

/** The descriptors that a child would inherit. Node opens its own to close on exec, so these came with its start. */
export function leakingDescriptors(): number[] {
  leaking ??= readdirSync('/proc/self/fd').map(Number).filter(leaks);
  return leaking;
}

function leaks(descriptor: number): boolean {
  const flags = /^flags:\s+(\d+)/m.exec(readProcFile(`self/fdinfo/${descriptor}`))?.[1];
  return descriptor > 2 && flags !== undefined && (Number.parseInt(flags, 8) & CLOSE_ON_EXEC) === 0;
}
