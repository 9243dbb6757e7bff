import type { Line } from './lines.ts';
import type { GitEvent } from './types.ts';

type Job = Extract<GitEvent, { type: 'ci' }>['jobs'][number];

interface PlacedEvent {
  event: GitEvent;
  offset: number;
}

/** `gh pr create` prints the address alone. */
const PULL_REQUEST = /^https:\/\/[\w.-]+\/[\w.-]+\/[\w.-]+\/pull\/\d+$/;

const STATE_WORDS: Record<Job['state'], string[]> = {
  passed: ['pass', 'success', '✓'],
  failed: ['fail', 'failure', 'cancel', 'cancelled', 'timed_out', 'startup_failure', 'error', 'x'],
  pending: ['pending', 'queued', 'in_progress', 'waiting', 'requested', 'action_required', '*'],
  skipped: ['skipping', 'skipped', 'neutral', '-'],
};
const STATES = new Map(
  Object.entries(STATE_WORDS).flatMap(([state, words]) => words.map((word) => [word, state as Job['state']])),
);

const PR_CHECK = /^(?<name>[^\t]+)\t(?<state>pass|fail|pending|skipping|cancel)\t\d[\dhms]*(?:\t|$)/;
const VIEWED_JOB = /^(?<state>[✓X*-]) (?<name>.+?)(?: in \d[\dhms]*)? \(ID \d+\)$/;
const FINISHED_RUN = /^(?:[✓X] )?Run (?<name>.+) \(\d+\) (?:has already )?completed with '(?<state>\w+)'$/;
const LISTED_RUN = /^(?:completed\t|(?=\w+\t\t))(?<state>\w+)\t\t?[^\t]*\t(?<name>[^\t]+)\t[^\t]+\t\w+\t\d{6,}\t/;

/** Reads gh's pull request addresses, and the state of CI as its output last shows it. */
export function readGitHubEvents(lines: Line[]): PlacedEvent[] {
  const events: PlacedEvent[] = [];
  const jobs = new Map<string, { job: Job; line: Line }>();
  for (const line of lines) {
    const { text, offset } = line;
    if (PULL_REQUEST.test(text)) events.push({ event: { type: 'pull_request', url: text, summary: text }, offset });
    // A watch prints its table again and again, while a list puts the newest run first.
    const watched = toJob(PR_CHECK.exec(text) ?? VIEWED_JOB.exec(text) ?? FINISHED_RUN.exec(text));
    const job = watched ?? toJob(LISTED_RUN.exec(text));
    if (job !== undefined && (watched !== undefined || !jobs.has(job.name))) jobs.set(job.name, { job, line });
  }
  return [...events, ...toCiEvent([...jobs.values()])];
}

/** A quick test, which most lines fail. */
export function mayBeFromGitHub({ text }: Line): boolean {
  return text.includes('\t') || text.endsWith(')') || text.endsWith("'") || text.startsWith('https://');
}

function toJob(match: RegExpExecArray | null): Job | undefined {
  const name = match?.groups?.name;
  const state = STATES.get(match?.groups?.state?.toLowerCase() ?? '');
  return name === undefined || state === undefined ? undefined : { name, state };
}

function toCiEvent(rows: { job: Job; line: Line }[]): PlacedEvent[] {
  const worst =
    rows.find(({ job }) => job.state === 'failed') ?? rows.find(({ job }) => job.state === 'pending') ?? rows.at(-1);
  if (worst === undefined) return [];
  const { text, offset } = worst.line;
  return [{ event: { type: 'ci', jobs: rows.map(({ job }) => job), summary: text }, offset }];
}
