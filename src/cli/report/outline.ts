import type { AuditReport } from '../../app/types.ts';
import type { Finding } from '../../model/finding.ts';
import { type Entry, toEntry } from './entry.ts';
import { idShortener, rankAndGroup, triage } from './select.ts';
import { describeCleanHistory, describeHidden, describeSessions, describeSkipped, describeTestRuns } from './totals.ts';

export interface View {
  all: boolean;
  now: Date;
}

export interface Section {
  title?: string;
  entries: Entry[];
}

/** What a report says and in which order. The terminal and Markdown differ only in how they set it. */
export interface Outline {
  overview: string;
  sections: Section[];
  notes: string[];
}

/** Without `view.all`, it holds at most `limit` entries. */
export function outline(report: AuditReport, view: View, limit: number): Outline {
  const { open, settled, ignored } = triage(report.findings);
  const shorten = idShortener(report.findings);
  const entriesOf = (findings: Finding[], count?: number): Entry[] =>
    rankAndGroup(findings)
      .slice(0, count)
      .map((group) => toEntry(group, shorten, view.now));

  const shown = view.all ? open : rankAndGroup(open).slice(0, limit).flat();
  const supported = report.findings.filter(({ status }) => status === 'supported');
  const first: Section =
    open.length > 0
      ? { entries: entriesOf(shown) }
      : { title: describeCleanHistory(report, supported), entries: entriesOf(supported, 1) };
  const rest: Section[] = [
    { title: 'Settled later', entries: view.all ? entriesOf(settled) : [] },
    { title: 'Ignored', entries: view.all ? entriesOf(ignored) : [] },
  ];

  const hidden = view.all ? undefined : describeHidden(open.length - shown.length, settled, ignored);
  return {
    overview: describeSessions(report, view.now),
    sections: [first, ...rest.filter(({ entries }) => entries.length > 0)],
    notes: [hidden, describeTestRuns(report), describeSkipped(report.skipped)].filter((note) => note !== undefined),
  };
}
