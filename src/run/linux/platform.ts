import { diagnose } from '../diagnosis/diagnose.ts';
import { waitOf } from '../diagnosis/wait.ts';
import { tether } from '../platform/lifeline.ts';
import { signalEach } from '../platform/signal.ts';
import type { Platform } from '../platform/types.ts';
import { withMark } from './mark.ts';
import { readProcFile } from './processes.ts';
import { openPipes } from './stdio.ts';
import { ProcessTree } from './tree.ts';

export const linux: Platform = {
  tether,
  wrap: withMark,
  openPipes,
  follow(pid, { mark }, knownPids) {
    const tree = new ProcessTree(pid, mark);
    return {
      processes: () => tree.scan(knownPids()),
      signal: (processes, signal) => signalEach(pid, processes, signal),
      insight: {
        waitOf: (member) => ({ kind: waitOf(member), isBackground: tree.isBackgroundJob(member) }),
        ioBytesOf,
        diagnose,
      },
    };
  },
};

function ioBytesOf(pid: number): number {
  const [, read = 0, written = 0] = /^rchar: (\d+)\nwchar: (\d+)/.exec(readProcFile(`${pid}/io`)) ?? [];
  return Number(read) + Number(written);
}
