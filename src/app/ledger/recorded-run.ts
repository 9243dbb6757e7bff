import { isErased } from '../../ledger/entry.ts';
import type { Ledger } from '../../ledger/types.ts';
import type { Command, RunOutcome, RunReason, RunReport } from '../../model/run.ts';
import { findEntry } from './entries.ts';
import { type EndFacts, RUN_ENDED, RUN_STARTED, type StartFacts, type StartPayload } from './run-entries.ts';
import { findSupervisor } from './supervisor.ts';

/** `changed_during_run`: the tree is as the check left it, but not as the check found it. */
export type Freshness = 'current' | 'changed_during_run' | 'stale' | 'unknown';

/** A run as its entries tell it today. */
export interface RecordedRun extends Partial<Omit<EndFacts, 'outcome' | 'reason' | 'check'>> {
  id: string;
  /** `abandoned`: its supervisor died. `elsewhere`: it has no end, and its supervisor is out of our sight. */
  state: 'running' | 'ended' | 'abandoned' | 'elsewhere';
  /** Null while it runs. */
  outcome: RunOutcome | null;
  reason: RunReason | null;
  startedAt: string;
  /** The sequence numbers of its entries. */
  entries: number[];
  /** Whether any of its payloads was erased. */
  erased: boolean;
  command?: Command;
  cwd?: string;
  check?: { kinds: string[]; freshness: Freshness };
  report?: RunReport;
}

/** Gives the digest that a folder's working tree has now. */
export type CurrentTree = (folder: string) => Promise<string | undefined>;

const WITHOUT_END = {
  alive: { state: 'running', outcome: null, reason: null },
  dead: { state: 'abandoned', outcome: 'unknown', reason: 'supervisor_died' },
  elsewhere: { state: 'elsewhere', outcome: 'unknown', reason: null },
} as const;

/** Either entry may be absent, since the ledger can fail at one moment and work at the next. */
export async function readRun(ledger: Ledger, id: string, currentTree: CurrentTree): Promise<RecordedRun | undefined> {
  const start = await findEntry(ledger, { subject: id, type: RUN_STARTED });
  const started = start?.facts as StartFacts | undefined;
  // In this order, a supervisor that records the end and exits meanwhile is not taken for one that died.
  const supervisor = started && findSupervisor(started.supervisor);
  const end = await findEntry(ledger, { subject: id, type: RUN_ENDED });
  const ended = end?.facts as EndFacts | undefined;

  const verdict = ended
    ? { state: 'ended' as const, ...ended }
    : supervisor && { ...WITHOUT_END[supervisor], startedAt: started.startedAt };
  if (verdict === undefined) return undefined;

  const entries = [start, end].filter((entry) => entry !== undefined);
  const request = start?.payload as StartPayload | undefined;
  const report = end?.payload as RunReport | undefined;
  const { command, cwd } = request ?? report ?? {};
  const kinds = (started ?? ended)?.check?.kinds;
  const treeNow = request?.checkFolder === undefined ? undefined : await currentTree(request.checkFolder);
  return {
    id,
    ...verdict,
    entries: entries.map(({ sequence }) => sequence),
    erased: entries.some(isErased),
    command,
    cwd,
    check: kinds && { kinds, freshness: judgeFreshness(treeNow, started, ended) },
    report,
  };
}

/** A check that writes a report and an edit made while it ran look the same, so neither is called current or stale. */
function judgeFreshness(treeNow: string | undefined, started?: StartFacts, ended?: EndFacts): Freshness {
  const treeAtStart = started?.check?.tree;
  if (!treeNow || !treeAtStart) return 'unknown';
  if (treeNow === treeAtStart) return 'current';
  return treeNow === ended?.check?.tree ? 'changed_during_run' : 'stale';
}
