import { readdirSync } from 'node:fs';
import { SaydidError } from '../model/errors.ts';
import { maskSecrets } from '../model/redact.ts';
import type { DiagnosedProcess, Diagnosis } from '../model/run.ts';
import { errorCode } from '../model/system-error.ts';
import { diagnose } from '../run/diagnosis/diagnose.ts';
import { processAndDescendants } from '../run/linux/processes.ts';

/** Says what a process and its descendants are waiting on, with secrets masked. */
export function diagnoseProcess(pid: number, platform: NodeJS.Platform = process.platform): Diagnosis {
  if (platform !== 'linux') {
    throw new SaydidError('bad_usage', 'saydid diagnose works only on Linux, because it reads /proc.');
  }
  // When a shell asks about itself, we are among its descendants.
  const tree = processAndDescendants(pid).filter((member) => member.pid !== process.pid);
  const [root] = tree;
  if (root === undefined) throw new SaydidError('not_found', `There is no process with pid ${pid}.`);
  if (root.state !== 'zombie' && isClosedToUs(pid)) {
    const message = `Cannot look into pid ${pid}: it is another user's, or protected. Run this as its owner or as root.`;
    throw new SaydidError('unreadable', message);
  }

  const { explanation, processes } = diagnose(tree);
  return { explanation: maskSecrets(explanation), processes: processes.map(masked) };
}

function isClosedToUs(pid: number): boolean {
  try {
    readdirSync(`/proc/${pid}/fd`);
    return false;
  } catch (error) {
    return errorCode(error) !== 'ENOENT';
  }
}

function masked(member: DiagnosedProcess): DiagnosedProcess {
  return {
    ...member,
    command: maskSecrets(member.command),
    explanation: maskSecrets(member.explanation),
    descriptors: member.descriptors.map((descriptor) => ({ ...descriptor, target: maskSecrets(descriptor.target) })),
  };
}
