import { withExistingLedger } from '../ledger/open.ts';
import { type LiveRun, type LiveScope, liveRuns } from './live-runs.ts';

export interface ListedRun extends Omit<LiveRun, 'timeline'> {
  timeline: { step: number; risk: number }[];
}

/** The latest live runs, newest first. */
export async function listLiveRuns({ limit, ...scope }: LiveScope & { limit: number }): Promise<ListedRun[]> {
  const listed: ListedRun[] = [];
  await withExistingLedger(async (ledger) => {
    for await (const run of liveRuns(ledger, scope)) {
      listed.push({ ...run, timeline: run.timeline.map(({ step, risk }) => ({ step, risk })) });
      if (listed.length === limit) return;
    }
  });
  return listed;
}
