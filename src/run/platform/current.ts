import { existsSync } from 'node:fs';
import { linux } from '../linux/platform.ts';
import { posix } from './posix.ts';
import type { Platform } from './types.ts';
import { windows } from './windows.ts';

let current: Platform | undefined;

export function currentPlatform(): Platform {
  if (process.platform === 'win32') return windows;
  current ??= process.platform === 'linux' && existsSync('/proc/self/stat') ? linux : posix;
  return current;
}
