import { realpathSync } from 'node:fs';
import type { ArtifactCheck, DiagnosedProcess } from '../../model/run.ts';

/** A file that a process had open when saydid ended it may stop anywhere, however whole it looks. */
export function withInterruptedWrites(checks: ArtifactCheck[], ended: DiagnosedProcess[]): ArtifactCheck[] {
  return checks.map((check) => {
    const holder = check.state === 'ok' ? holderOf(check.path, ended) : undefined;
    if (!holder) return check;
    return {
      ...check,
      state: 'broken',
      explanation: `${check.path} was still open in pid ${holder.pid}, which had to be ended.`,
    };
  });
}

function holderOf(path: string, processes: DiagnosedProcess[]): DiagnosedProcess | undefined {
  const real = realPathOf(path);
  return processes.find(({ descriptors }) =>
    descriptors.some(({ target }) => target === real || target.startsWith(`${real}/`)),
  );
}

function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}
