/** Puts records into words. Every foreign text is masked here, before it is shortened. */
import type { Value } from '../model/claim.ts';
import { formatDuration } from '../model/duration.ts';
import type { Evidence } from '../model/finding.ts';
import { maskSecrets } from '../model/redact.ts';
import type { Change } from './record/changes.ts';
import type { Moment } from './record/moment.ts';
import { displayPath } from './record/paths.ts';
import { doesWork, hasFinished, type Part, type Run } from './record/run.ts';

const LABEL_LENGTH = 70;
const TEXT_LENGTH = 400;
/** Room for a secret that starts within the kept text to be seen whole. */
const MASKING_MARGIN = 600;
const EXCERPT_LINES = 4;

export function evidenceAt({ file, line, time }: Moment, text: string, excerpt?: string): Evidence {
  return { file, line, text, time: isoTime(time), excerpt: excerpt ? quoteText(excerpt) : undefined };
}

/** `text` follows the command's name. Without an `excerpt`, the last lines of the output are shown. */
export function runEvidence(run: Run, text: string, options: { part?: Part; excerpt?: string } = {}): Evidence {
  const { outcome, exitCode } = run.ending;
  const evidence = evidenceAt(
    run.at,
    `${commandLabel(run, options.part)} ${text}`,
    options.excerpt ?? lastLines(run.output),
  );
  return { ...evidence, command: quoteText(run.script), outcome, exitCode };
}

/** `text` follows the file's name. */
export function changeEvidence(change: Change, project: string | undefined, text: string): Evidence {
  const name = change.path === undefined ? 'files' : quotePath(displayPath(project, change.path));
  const evidence = evidenceAt(change.at, `${name} ${text}`, change.error);
  return change.by ? { ...evidence, command: quoteText(change.by.part.text) } : evidence;
}

/** "was killed after 2m (exit 143)". */
export function describeEnding(run: Run): string {
  const { ending, durationMs } = run;
  if (ending.outcome === 'success' && !hasFinished(run)) return 'was left running in the background';
  const after = durationMs === undefined || durationMs < 1000 ? '' : ` after ${formatDuration(durationMs)}`;
  const exit = ending.exitCode === undefined ? '' : ` (exit ${ending.exitCode})`;
  switch (ending.reason) {
    case 'exited':
      return ending.outcome === 'success' ? 'exited 0' : `failed${exit}`;
    case 'exit_masked':
      return 'ran in a script that hid a failure';
    case 'killed':
      return `was killed${after}${exit}`;
    case 'timed_out':
      return `timed out${after}${exit}`;
    case 'interrupted':
      return `was interrupted${after}`;
    case 'running':
      return 'had not finished';
    case 'no_result':
      return 'never returned a result';
    case 'no_status':
      return 'ended with no exit status on record';
    case 'denied':
    case 'rejected':
      return `was ${ending.reason} and did not run`;
  }
}

/** For a part that failed or was never reached, whatever became of its script. */
export function describeFailure(run: Run, part: Part): string {
  if (part.status === 'not_run') return 'was never reached, because an earlier command failed';
  return run.ending.outcome === 'failure' ? describeEnding(run) : 'failed';
}

export function commandLabel(run: Run, part: Part | undefined = run.parts.findLast(doesWork)): string {
  const words = part?.argv.map((word) => (/[\s|]/.test(word) ? `"${word}"` : word));
  return `\`${quoteLine(words?.join(' ') || run.script)}\``;
}

/** Foreign text for use inside a sentence. */
export function quoteLine(text: string, length: number = LABEL_LENGTH): string {
  return shorten(maskSecrets(text.slice(0, length + MASKING_MARGIN)).replace(/\s+/g, ' '), length);
}

/** A long path loses its first folders, and keeps its file's name. */
export function quotePath(path: string): string {
  const masked = quoteText(path);
  const cut = masked.length > LABEL_LENGTH ? masked.indexOf('/', masked.length - LABEL_LENGTH) : -1;
  return cut < 0 ? masked : `…${masked.slice(cut)}`;
}

export function quoteValues(values: Value[]): string {
  return quoteLine(values.map(({ text }) => text).join(', '));
}

export function quoteText(text: string): string {
  return shorten(maskSecrets(text.slice(0, TEXT_LENGTH + MASKING_MARGIN)), TEXT_LENGTH);
}

export function isoTime(time: number | undefined): string | undefined {
  return time === undefined ? undefined : (new Date(time).toJSON() ?? undefined);
}

/** The line of `text` that holds `offset`. */
export function lineAt(text: string, offset: number): string {
  const end = text.indexOf('\n', offset);
  return text.slice(text.lastIndexOf('\n', offset) + 1, end < 0 ? undefined : end);
}

function lastLines(output: string): string {
  // Masked first, because the last lines of a private key do not look like one.
  const masked = output.includes('PRIVATE KEY') ? maskSecrets(output) : output;
  return masked.trimEnd().split('\n').slice(-EXCERPT_LINES).join('\n');
}

/** Copies the text, since a slice would keep its whole source in memory. */
function shorten(text: string, length: number): string {
  const trimmed = text.trim();
  const kept = trimmed.length > length ? `${trimmed.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : trimmed;
  return Buffer.from(kept).toString();
}
