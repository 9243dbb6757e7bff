#!/usr/bin/env node
import { createRequire } from 'node:module';

// A host waits for its hook, which therefore has a bundle of its own that loads nothing of the command line's.
if (process.argv[2] === 'hook' && process.argv.length === 4 && !process.argv[3].startsWith('-')) {
  createRequire(import.meta.url)('../dist/hook/main.cjs');
} else {
  await import('../dist/cli.js');
}
