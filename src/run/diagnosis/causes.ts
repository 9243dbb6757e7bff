/** Waits that do not end by themselves come first, and those that only follow from another's come last. */
export const LIKELIEST_FIRST = [
  'stopped',
  'lock',
  'terminal',
  'fifo_open',
  // A read from a pipe that is held open by a process which is not expected to write.
  'held_pipe',
  'pipe_write',
  'disk',
  'running',
  'network',
  // A read that waits for something outside the tree.
  'input',
  'idle',
  'sleep',
  'unknown',
  'another_member',
  'zombie',
] as const;

export type Cause = (typeof LIKELIEST_FIRST)[number];

export interface Explanation {
  /** Completes "The process is …". */
  clause: string;
  cause: Cause;
}
