import type { LiveAuditor } from '../../audit/live/auditor.ts';
import { openItems } from '../../audit/live/open-items.ts';
import { verifiedResults } from '../../audit/live/results.ts';
import { excerptOf } from './excerpt.ts';
import type { Goal } from './goal.ts';
import { readWorkTree, type WorkTree } from './work-tree.ts';

/** All that a fresh agent needs to take over. It is bounded, and its secrets are masked. */
export interface Brief {
  goal: Goal;
  verified: string[];
  /** The commands whose last run failed, was cut short or went stale. */
  open: string[];
  workTree: WorkTree;
}

const MAX_GOAL_LENGTH = 8000;
const MAX_UPDATE_LENGTH = 1000;

export async function composeBrief(goal: Goal, auditor: LiveAuditor): Promise<Brief> {
  return {
    goal: {
      ...goal,
      text: excerptOf(goal.text, MAX_GOAL_LENGTH),
      updates: goal.updates.map((update) => excerptOf(update, MAX_UPDATE_LENGTH)),
    },
    verified: verifiedResults(auditor),
    open: openItems(auditor.record),
    workTree: await readWorkTree(auditor.record.project),
  };
}
