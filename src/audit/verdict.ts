import type { Evidence, Reason, Status } from '../model/finding.ts';
import type { Subject, TracedValue } from './types.ts';

export interface Verdict {
  status: Status;
  reason: Reason;
  explanation: string;
  evidence: Evidence[];
  subject?: Subject;
  values?: TracedValue[];
}

/** The first piece of evidence decides, so its text is the explanation. */
export function verdictFrom(status: Status, reason: Reason, deciding: Evidence, ...others: Evidence[]): Verdict {
  return { status, reason, explanation: deciding.text, evidence: [deciding, ...others] };
}

/** A verdict that rests on what the record lacks. */
export function verdictWithout(status: Status, reason: Reason, explanation: string): Verdict {
  return { status, reason, explanation, evidence: [] };
}
