import { expect, test } from 'vitest';
import type { WaitKind } from '../../../src/model/run.ts';
import { formatAddress } from '../../../src/run/diagnosis/sockets.ts';
import { blockOfThread, type Thread } from '../../../src/run/diagnosis/thread.ts';

const ASLEEP: Thread = { pid: 0, state: 'S', wchan: '0', syscall: '', hasChildren: false };
const syscall = (number: number): string => `${number} 0x3 0x1 0x0 0x0 0x0 0x0 0x7ffe9c750ff8 0x7f23169a3503\n`;

test.for<[string, WaitKind]>([
  ['hrtimer_nanosleep', 'sleep'],
  ['do_nanosleep', 'sleep'],
  ['pipe_read', 'pipe_read'],
  ['anon_pipe_read', 'pipe_read'],
  ['anon_pipe_write', 'pipe_write'],
  ['do_wait', 'child'],
  ['locks_lock_inode_wait', 'lock'],
  ['fcntl_setlk', 'lock'],
  ['wait_for_partner', 'fifo_open'],
  ['n_tty_read', 'terminal'],
  ['inet_csk_accept', 'network'],
  ['ep_poll', 'idle'],
  ['futex_wait_queue_me', 'idle'],
  ['poll_schedule_timeout.constprop.0', 'idle'],
  ['wait_woken', 'unknown'],
  ['0', 'unknown'],
])('with the system call hidden, %s is %s', ([wchan, kind]) => {
  expect(blockOfThread({ ...ASLEEP, wchan }).kind).toBe(kind);
});

test.for<[string, number, WaitKind]>([
  ['x64', 230, 'sleep'],
  ['x64', 61, 'child'],
  ['x64', 73, 'lock'],
  ['x64', 0, 'unknown'],
  ['arm64', 115, 'sleep'],
  ['arm64', 260, 'child'],
  ['arm64', 32, 'lock'],
  ['arm64', 73, 'idle'],
  ['arm64', 56, 'fifo_open'],
  ['s390x', 230, 'unknown'],
])('with wchan hidden, %s call %i is %s', ([architecture, number, kind]) => {
  expect(blockOfThread({ ...ASLEEP, syscall: syscall(number) }, architecture).kind).toBe(kind);
});

test('opening a file on a FUSE mount is not opening a FIFO', () => {
  const opening = { ...ASLEEP, wchan: 'request_wait_answer', syscall: syscall(257) };
  expect(blockOfThread(opening, 'x64').kind).toBe('unknown');
});

test('a sleep that was stopped and continued is still a sleep', () => {
  const restarted = { ...ASLEEP, wchan: 'do_syscall_64', syscall: syscall(219) };
  expect(blockOfThread(restarted, 'x64').kind).toBe('sleep');
  expect(blockOfThread({ ...restarted, wchan: 'do_sys_poll' }, 'x64').kind).toBe('idle');
});

test("a 32-bit program's waitpid is not taken for the poll that has its number", () => {
  expect(blockOfThread({ ...ASLEEP, wchan: 'do_wait', syscall: syscall(7) }, 'x64').kind).toBe('child');
});

test.for([
  ['0100007F:1F90', '127.0.0.1:8080'],
  ['00000000000000000000000001000000:0050', '[::1]:80'],
  ['00000000000000000000000000000000:0BB8', '[::]:3000'],
  ['0000000000000000FFFF00000100007F:01BB', '127.0.0.1:443'],
] as const)('reads the address %s', ([text, expected]) => {
  expect(formatAddress(text)).toBe(expected);
});
