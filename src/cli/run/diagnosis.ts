import type { DiagnosedProcess, Diagnosis } from '../../model/run.ts';
import { firstOf, formatCount, listOf, safeLine } from '../text.ts';

const MAX_PROCESSES = 40;
const MAX_DEPTH = 12;
const MAX_COMMAND = 100;
const MAX_TARGET = 60;
const MAX_DESCRIPTORS = 4;
const LAST_STANDARD_DESCRIPTOR = 2;

/** The likeliest cause, and then the tree with what each process waits on. */
export function renderDiagnosis({ explanation, processes }: Diagnosis): string[] {
  return [safeLine(explanation), ...(processes.length > 0 ? ['', ...renderTree(processes)] : [])];
}

export function renderTree(processes: DiagnosedProcess[]): string[] {
  const lines: string[] = [];

  const depths = new Map<number, number>();
  for (const member of processes.slice(0, MAX_PROCESSES)) {
    const depth = Math.min((depths.get(member.parentPid) ?? 0) + 1, MAX_DEPTH);
    depths.set(member.pid, depth);
    lines.push(...renderProcess(member).map((line) => '  '.repeat(depth) + line));
  }

  const omitted = processes.length - MAX_PROCESSES;
  if (omitted > 0) lines.push(`  and ${formatCount(omitted)} more (--json lists all)`);
  return lines;
}

function renderProcess({ pid, command, explanation, descriptors }: DiagnosedProcess): string[] {
  // Every process inherits the standard three, so only the others are worth a line.
  const inherited = descriptors
    .filter(
      (descriptor) =>
        descriptor.inherited && descriptor.number > LAST_STANDARD_DESCRIPTOR && descriptor.target !== '/dev/null',
    )
    .map(({ number, target }) => `${safeLine(target, MAX_TARGET)} (fd ${number})`);

  const details = [safeLine(explanation)];
  if (inherited.length > 0) details.push(`shares ${listOf(firstOf(inherited, MAX_DESCRIPTORS))}`);
  const label = `${pid}  `;
  return [label + safeLine(command, MAX_COMMAND), ...details.map((detail) => ' '.repeat(label.length) + detail)];
}
