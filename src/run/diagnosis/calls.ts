/** What a blocked thread has asked the kernel for. */
export type Call =
  | 'read'
  | 'write'
  | 'open'
  | 'lock'
  | 'connect'
  | 'accept'
  | 'poll'
  | 'select'
  | 'epoll'
  | 'sleep'
  | 'child'
  | 'signal'
  | 'futex';

export interface Syscall {
  call: Call;
  args: bigint[];
}

/** Each system call that can block, with its number on x64 and on arm64, which lacks the oldest. */
const SYSCALLS: Record<Call, Record<string, [x64: number, arm64?: number]>> = {
  read: { read: [0, 63], pread64: [17, 67], readv: [19, 65], recvfrom: [45, 207], recvmsg: [47, 212] },
  write: { write: [1, 64], writev: [20, 66], sendfile: [40, 71], sendto: [44, 206], sendmsg: [46, 211] },
  open: { open: [2], openat: [257, 56], openat2: [437, 437] },
  lock: { fcntl: [72, 25], flock: [73, 32] },
  connect: { connect: [42, 203] },
  accept: { accept: [43, 202], accept4: [288, 242] },
  poll: { poll: [7], ppoll: [271, 73] },
  select: { select: [23], pselect6: [270, 72] },
  epoll: { epoll_wait: [232], epoll_pwait: [281, 22], epoll_pwait2: [441, 441] },
  // A sleep that was stopped and continued shows as `restart_syscall`.
  sleep: { nanosleep: [35, 101], clock_nanosleep: [230, 115], restart_syscall: [219, 128] },
  child: { wait4: [61, 260], waitid: [247, 95] },
  signal: { pause: [34], rt_sigtimedwait: [128, 137], rt_sigsuspend: [130, 133] },
  futex: { futex: [202, 98], futex_waitv: [449, 449] },
};

const CALLS_BY_ARCHITECTURE: Record<string, Map<number | undefined, Call>> = { x64: column(0), arm64: column(1) };

/** Kernels add prefixes and suffixes to these names, so they are matched loosely. The first match counts. */
const KERNEL_FUNCTIONS: [RegExp, Call][] = [
  [/nanosleep/, 'sleep'],
  [/^(?:do_wait|kernel_wait)(?:4|id)?(?:\.|$)/, 'child'],
  [/sigsuspend|sigtimedwait|sys_pause/, 'signal'],
  [/futex/, 'futex'],
  [/locks_lock|_lock_inode_wait|setlk|flock|lock_file_wait/, 'lock'],
  [/wait_for_partner|fifo_open/, 'open'],
  [/pipe_write|tty_write|sock_alloc_send|sk_stream_wait_memory/, 'write'],
  [/pipe_read|tty_read|sk_wait_data|unix_stream_(?:read|data_wait)|wait_for_more_packets/, 'read'],
  [/accept/, 'accept'],
  [/stream_connect|wait_for_connect/, 'connect'],
  [/epoll|ep_poll/, 'epoll'],
  [/poll|select/, 'poll'],
];

/** Reads /proc/<pid>/syscall: a number, six arguments and two pointers. Nothing, for a call that we do not know. */
export function parseSyscall(text: string, architecture: string): Syscall | undefined {
  const [, number, args] = /^(\d+)((?: 0x[\da-f]+){6})/.exec(text) ?? [];
  const call = CALLS_BY_ARCHITECTURE[architecture]?.get(Number(number));
  return call && args ? { call, args: args.trim().split(' ').map(BigInt) } : undefined;
}

/** From /proc/<pid>/wchan, the kernel function in which the thread sleeps. */
export function callOfKernelFunction(name: string): Call | undefined {
  return KERNEL_FUNCTIONS.find(([pattern]) => pattern.test(name))?.[1];
}

function column(index: 0 | 1): Map<number | undefined, Call> {
  const rows = Object.entries(SYSCALLS).flatMap(([call, numbersByName]) =>
    Object.values(numbersByName).map((numbers) => [numbers[index], call as Call] as const),
  );
  return new Map(rows);
}
