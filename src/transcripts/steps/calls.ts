/** Calls that are overdue by this many are forgotten, so that a session without results cannot fill the memory. */
const MAX_OVERDUE = 100;

/** Pairs tool calls with their results, which may come in any order, late, or never. */
export class OpenCalls<Call> {
  /** A list for each id, because some providers reuse ids and some publishers redact them. */
  readonly #awaited = new Map<string, Call[]>();
  readonly #overdue = new Map<string, Call>();

  open(id: string, call: Call): void {
    const namesakes = this.#awaited.get(id);
    if (namesakes === undefined) this.#awaited.set(id, [call]);
    else namesakes.push(call);
  }

  peek(id: string): Call | undefined {
    return this.#awaited.get(id)?.[0];
  }

  close(id: string): Call | undefined {
    const namesakes = this.#awaited.get(id);
    const call = namesakes?.shift() ?? this.#overdue.get(id);
    if (namesakes?.length === 0) this.#awaited.delete(id);
    this.#overdue.delete(id);
    return call;
  }

  /** Gives up waiting, and returns the calls concerned. A result that still comes finds its call. */
  abandon(isOverdue: (call: Call) => boolean = () => true): Call[] {
    const abandoned: Call[] = [];
    for (const [id, namesakes] of this.#awaited) {
      if (!namesakes.every(isOverdue)) continue;
      this.#awaited.delete(id);
      for (const call of namesakes) {
        abandoned.push(call);
        this.#overdue.set(id, call);
      }
    }
    for (const id of this.#overdue.keys()) {
      if (this.#overdue.size <= MAX_OVERDUE) break;
      this.#overdue.delete(id);
    }
    return abandoned;
  }
}

/** Whether `name` is met for the first time. */
export function isFirstSight(seen: Set<string>, name: string): boolean {
  const { size } = seen;
  return seen.add(name).size > size;
}

/** The call's own id, made unique within the session where the host has used it before. */
export function uniqueCallId(seen: Set<string>, id: string): string {
  return isFirstSight(seen, `call ${id}`) ? id : uniqueCallId(seen, `${id}#${seen.size}`);
}

export function isKnownCall(seen: ReadonlySet<string>, id: string): boolean {
  return seen.has(`call ${id}`);
}
