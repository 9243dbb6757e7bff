/** Follows the pointers among a blocked call's arguments. It reads those few bytes of the process and nothing else. */
import { closeSync, openSync, readSync } from 'node:fs';
import { attempt } from '../../model/attempt.ts';
import { readText } from '../system-files.ts';
import type { Syscall } from './calls.ts';

/** A descriptor that a call waits on, and what for. */
export interface Interest {
  number: number;
  direction: 'read' | 'write';
}

const MAX_WATCHED = 1024;
const MAX_PATH_BYTES = 4096;
/** `struct pollfd` is a 32-bit descriptor and two 16-bit sets of events. */
const POLLFD_BYTES = 8;
const POLLIN = 0x1;
const POLLOUT = 0x4;
/** No pointer is this low, and no descriptor of a folder this high. */
const LOWEST_POINTER = 0x10000n;
const AT_FDCWD = -100n;

/** The descriptors that the call waits on. Empty where that cannot be read. */
export function interestsOf(pid: number, { call, args }: Syscall): Interest[] {
  const [first = 0n, second = 0n, third = 0n] = args;
  if (call === 'epoll') return epollInterests(pid, toInt(first));
  if (call === 'poll') return pollInterests(pid, first, toInt(second));
  if (call === 'select') {
    const count = toInt(first);
    return [...selectInterests(pid, second, count, 'read'), ...selectInterests(pid, third, count, 'write')];
  }
  return [{ number: toInt(first), direction: call === 'write' || call === 'connect' ? 'write' : 'read' }];
}

/** With no descriptors, `select` and `poll` only let time pass. Older Pythons and some shells sleep so. */
export function isBareTimeout({ call, args }: Syscall): boolean {
  const [first = 0n, second = 0n, timeout = 0n, , selectTimeout = 0n] = args;
  if (call === 'select') return toInt(first) === 0 && selectTimeout !== 0n;
  return call === 'poll' && toInt(second) === 0 && timeout !== 0n && toInt(timeout) !== -1;
}

/** The path given to `open`, or after a folder to `openat`. */
export function pathBeingOpened(pid: number, { args }: Syscall): string | undefined {
  const [first = 0n, second = 0n] = args;
  const startsWithFolder = first < LOWEST_POINTER || BigInt.asIntN(32, first) === AT_FDCWD;
  const bytes = readMemory(pid, startsWithFolder ? second : first, MAX_PATH_BYTES);
  const end = bytes.indexOf(0);
  return end > 0 ? bytes.toString('utf8', 0, end) : undefined;
}

function epollInterests(pid: number, epoll: number): Interest[] {
  const rows = readText(`/proc/${pid}/fdinfo/${epoll}`).matchAll(/^tfd:\s+(\d+) events:\s+([\da-f]+)/gm);
  return [...rows]
    .slice(0, MAX_WATCHED)
    .flatMap(([, number, events = '0']) => toInterest(Number(number), Number.parseInt(events, 16)));
}

function pollInterests(pid: number, address: bigint, count: number): Interest[] {
  const bytes = readMemory(pid, address, Math.min(count, MAX_WATCHED) * POLLFD_BYTES);
  const interests: Interest[] = [];
  for (let offset = 0; offset + POLLFD_BYTES <= bytes.length; offset += POLLFD_BYTES) {
    interests.push(...toInterest(bytes.readInt32LE(offset), bytes.readUInt16LE(offset + 4)));
  }
  return interests;
}

/** An `fd_set` has a bit for each descriptor. */
function selectInterests(pid: number, address: bigint, count: number, direction: Interest['direction']): Interest[] {
  const length = Math.min(count, MAX_WATCHED);
  const bits = readMemory(pid, address, Math.ceil(length / 8));
  const isSet = (number: number): boolean => ((bits[number >> 3] ?? 0) & (1 << (number % 8))) !== 0;
  return Array.from({ length }, (_, number) => ({ number, direction })).filter(({ number }) => isSet(number));
}

function toInterest(number: number, events: number): Interest[] {
  if (number < 0) return [];
  if (events & POLLIN) return [{ number, direction: 'read' }];
  return events & POLLOUT ? [{ number, direction: 'write' }] : [];
}

function readMemory(pid: number, address: bigint, length: number): Buffer {
  const memory = address === 0n || length <= 0 ? undefined : attempt(() => openSync(`/proc/${pid}/mem`, 'r'));
  if (memory === undefined) return Buffer.alloc(0);
  const bytes = Buffer.alloc(length);
  const bytesRead = attempt(() => readSync(memory, bytes, 0, length, address));
  closeSync(memory);
  return bytes.subarray(0, bytesRead ?? 0);
}

/** An `int` leaves the upper half of its register undefined. */
function toInt(argument: bigint): number {
  return Number(BigInt.asIntN(32, argument));
}
