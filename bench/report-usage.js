// Preloaded into a measured process. Its resource usage covers every thread.
import { writeSync } from 'node:fs';

const REPORT_DESCRIPTOR = 3;

process.on('exit', () => writeSync(REPORT_DESCRIPTOR, JSON.stringify(process.resourceUsage())));
