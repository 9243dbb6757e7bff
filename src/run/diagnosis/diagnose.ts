import { groupBy } from '../../model/group.ts';
import type { DiagnosedProcess, Diagnosis, ProcessInfo } from '../../model/run.ts';
import { LIKELIEST_FIRST } from './causes.ts';
import { type Descriptor, descriptorsOf } from './descriptors.ts';
import { explain } from './explain.ts';
import { nameProcesses, Scene } from './scene.ts';
import { blockOf } from './wait.ts';

/** A server may have thousands. The lowest are the ones that were handed down. */
const MAX_DESCRIPTORS = 64;

/** Says what each process waits on, and which of them most likely holds up the rest. It only reads. */
export function diagnose(processes: ProcessInfo[]): Diagnosis {
  const scene = new Scene(processes);
  const descriptors = describeDescriptors(processes);
  const suspects = inTreeOrder(processes).map((member) => {
    const block = blockOf(member.pid);
    const { clause, cause } = explain(member, block, scene);
    const diagnosed = { ...member, wait: block.kind, explanation: clause, descriptors: descriptors(member) };
    return { diagnosed, rank: LIKELIEST_FIRST.indexOf(cause) };
  });

  const likeliest = suspects.toSorted((left, right) => left.rank - right.rank)[0]?.diagnosed;
  return { explanation: summarize(likeliest), processes: suspects.map(({ diagnosed }) => diagnosed) };
}

function summarize(likeliest: DiagnosedProcess | undefined): string {
  if (likeliest === undefined) return 'No process is left.';
  return `${nameProcesses([likeliest.pid])} is ${likeliest.explanation}.`;
}

/** Depth first, so that each process follows its parent or a sibling's descendants. */
function inTreeOrder(processes: ProcessInfo[]): ProcessInfo[] {
  const pids = new Set(processes.map(({ pid }) => pid));
  const children = groupBy(processes, ({ parentPid }) => parentPid);
  const pending = processes.filter(({ parentPid }) => !pids.has(parentPid)).reverse();
  const ordered: ProcessInfo[] = [];
  for (let next = pending.pop(); next; next = pending.pop()) {
    ordered.push(next);
    pending.push(...(children.get(next.pid) ?? []).toReversed());
  }
  return ordered;
}

function describeDescriptors(processes: ProcessInfo[]): (member: ProcessInfo) => DiagnosedProcess['descriptors'] {
  const pids = new Set(processes.flatMap(({ pid, parentPid }) => [pid, parentPid]));
  const byProcess = new Map([...pids].map((pid) => [pid, descriptorsOf(pid)]));
  const byTarget = groupBy([...byProcess.values()].flat(), ({ target }) => target);
  const members = new Set(processes.map(({ pid }) => pid));

  return ({ pid, parentPid }) => {
    const isRelative = (other: Descriptor): boolean =>
      other.pid === parentPid || (other.pid !== pid && members.has(other.pid));
    return (byProcess.get(pid) ?? []).slice(0, MAX_DESCRIPTORS).map(({ number, target }) => ({
      number,
      target,
      // Every epoll or eventfd has the same name, so a match means nothing.
      inherited: !target.startsWith('anon_inode:') && (byTarget.get(target) ?? []).some(isRelative),
    }));
  };
}
