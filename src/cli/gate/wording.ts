import type { CheckResult, GateResult } from '../../model/gate.ts';
import { plural, safeLine, safeText, shortId } from '../text.ts';

const TAIL_LINES = 20;
const MAX_TAIL_LINE = 500;

/** What every format says of a decision is worded here, and is safe for a terminal. */
export type Mark = CheckResult['status'] | 'waived';

export interface CommandOutput {
  command: string;
  lines: string[];
}

export function markOf({ status, waivedBy }: CheckResult): Mark {
  return waivedBy === undefined ? status : 'waived';
}

export function remarkOn({ alreadyTrue, waivedBy }: CheckResult): string | undefined {
  if (waivedBy !== undefined) return `approved in review ${shortId(waivedBy)}`;
  return alreadyTrue && 'already true before the work';
}

/** "3 of 4 checks passed". */
export function countPassed(checks: readonly CheckResult[]): string {
  return `${checks.filter(({ status }) => status === 'passed').length} of ${plural(checks.length, 'check')} passed`;
}

/** The command with which a person goes on, if the decision waits for one. */
export function reviewCommand({ decision, reviewId }: GateResult): string | undefined {
  return decision === 'review' && reviewId !== null ? `saydid review show ${shortId(reviewId)}` : undefined;
}

/** The end of what each command that did not succeed printed. */
export function failedOutputs({ observations }: GateResult): CommandOutput[] {
  return observations.flatMap(({ kind, resource, values, excerpt = '' }) => {
    if (kind !== 'command' || values.outcome === 'success' || excerpt.trim() === '') return [];
    const lines = safeText(excerpt).trimEnd().split('\n').slice(-TAIL_LINES);
    return [{ command: safeLine(resource), lines: lines.map(shorten) }];
  });
}

function shorten(line: string): string {
  const characters = [...line];
  return characters.length > MAX_TAIL_LINE ? `…${characters.slice(-MAX_TAIL_LINE).join('')}` : line;
}
