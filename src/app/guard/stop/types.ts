import type { Finding } from '../../../model/finding.ts';
import type { CheckResult, Decision } from '../../../model/gate.ts';

/** All that was found out at one stop. */
export interface Hearing {
  /** One for each claim of the final message. */
  findings: Finding[];
  /** The findings that send an agent back. */
  grounds: Finding[];
  /** Absent if the `done` checks were not due. */
  done?: DoneResult;
  objections: Objection[];
  /** For the user, whatever is decided. */
  notices: string[];
}

export interface Objection {
  /** For the agent: the facts and the way out. */
  advice: string;
  /** For the user, a sentence each. */
  facts: string[];
}

export interface DoneResult {
  decision: Decision | 'out_of_time';
  /** The gate's, which records a decision only in the mode `hold`. */
  decisionId?: string;
  checks: CheckResult[];
}
