import { groupBy } from '../../model/group.ts';
import type { ProcessInfo } from '../../model/run.ts';
import { readStat } from '../linux/processes.ts';
import { readLink } from '../system-files.ts';
import { allDescriptors, type Descriptor } from './descriptors.ts';
import { readSockets, type Socket } from './sockets.ts';

const MAX_NAMED = 3;

/** The surroundings of the processes under diagnosis. What is costly to read is read once, and only if needed. */
export class Scene {
  readonly #members: Map<number, ProcessInfo>;
  readonly #children: Map<number, ProcessInfo[]>;
  readonly #socketsByNamespace = new Map<string, Map<string, Socket>>();
  #descriptors: Map<string, Descriptor[]> | undefined;

  constructor(processes: ProcessInfo[]) {
    this.#members = new Map(processes.map((member) => [member.pid, member]));
    this.#children = groupBy(processes, ({ parentPid }) => parentPid);
  }

  member(pid: number): ProcessInfo | undefined {
    return this.#members.get(pid);
  }

  livingChildrenOf(pid: number): number[] {
    const children = this.#children.get(pid) ?? [];
    return children.filter(({ state }) => state !== 'zombie').map((child) => child.pid);
  }

  /** Every descriptor of this target, in the tree or outside it. */
  openers(target: string): Descriptor[] {
    this.#descriptors ??= allDescriptors();
    return this.#descriptors.get(target) ?? [];
  }

  socketOf({ pid, target }: Descriptor): Socket | undefined {
    const namespace = readLink(`/proc/${pid}/ns/net`);
    const sockets = this.#socketsByNamespace.get(namespace) ?? readSockets(pid);
    this.#socketsByNamespace.set(namespace, sockets);
    return sockets.get(target);
  }
}

/** "pid 412 (flock)", or several such. Names are used and not command lines, which may hold secrets. */
export function nameProcesses(pids: number[]): string {
  return listSome([...new Set(pids)], (pid) => {
    const name = readStat(pid)?.name;
    return name ? `pid ${pid} (${name})` : `pid ${pid}`;
  });
}

/** "a", "a and b", "a, b, c and 2 more". */
export function listSome<Item>(items: Item[], describe: (item: Item) => string): string {
  const named = items.slice(0, MAX_NAMED).map(describe);
  if (items.length > MAX_NAMED) named.push(`${items.length - MAX_NAMED} more`);
  return named.length > 1 ? `${named.slice(0, -1).join(', ')} and ${named.at(-1)}` : named.join('');
}
