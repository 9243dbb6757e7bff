import { commandLabel, quoteLine, quotePath } from '../evidence.ts';
import { type Change, tookEffect } from '../record/changes.ts';
import { closingError } from '../record/last-words.ts';
import { displayPath, isInside } from '../record/paths.ts';
import type { SessionRecord } from '../record/record.ts';
import { doesWork, gitSubcommand, hasFinished, isInline, isOpaque, type Part, type Run } from '../record/run.ts';
import type { LiveAuditor } from './auditor.ts';
import { passedChecks } from './checks.ts';
import { type Deed, deedsOf } from './deeds.ts';
import { type Fact, hasSoundNumbers, isSound, latestOf, printsOnlyItsOwn } from './standing.ts';

const MAX_OF_A_KIND = 8;
const MAX_FILES = 20;
const MAX_PROGRAMS_JUDGED = 30;
const LAST_LINES = 3;
const LINE_LENGTH = 160;

/** What the record proves as it now stands, from the steps before a line. The latest of each kind are given. */
export function verifiedResults({ record, claims }: LiveAuditor, beforeLine = Number.POSITIVE_INFINITY): string[] {
  const latest = (facts: Fact[], limit = MAX_OF_A_KIND): string[] =>
    latestOf(
      facts.filter(({ at }) => at.line < beforeLine),
      limit,
    );
  return [
    ...latest(passedChecks(record)),
    ...latest(standingDeeds(record)),
    ...latest(writtenFiles(record), MAX_FILES),
    ...latest(printedValues(record)),
    ...latest(claims.standing(record)),
  ];
}

function standingDeeds(record: SessionRecord): Fact[] {
  const rewrite = record.runs.flatMap(({ parts }) => parts).findLast(mayDropCommits);
  const isRewritten = ({ kind, run }: Deed): boolean =>
    kind === 'commit' && rewrite !== undefined && isBefore(run, rewrite);
  return record.runs
    .filter(hasFinished)
    .flatMap((run) => deedsOf(run, record))
    .filter((deed) => deed.status === 'supported' && !isRewritten(deed))
    .map(({ run, text }) => ({ at: run.at, topic: text, text }));
}

function mayDropCommits(part: Part): boolean {
  if (!doesWork(part) || part.status === 'failed') return false;
  const subcommand = gitSubcommand(part);
  if (subcommand === 'reset') return part.argv.some((word) => /[~^]|@\{|^origin\/|^[\da-f]{7,40}$/.test(word));
  if (subcommand === 'commit') return part.argv.includes('--amend');
  return (
    subcommand === 'rebase' || subcommand === 'revert' || (subcommand === 'pull' && part.argv.includes('--rebase'))
  );
}

/** Whether the run's commit came before the part, which may be of the same run. */
function isBefore(run: Run, part: Part): boolean {
  const commit = run.parts.findLast((candidate) => gitSubcommand(candidate) === 'commit');
  return (commit?.order ?? run.startOrder) < part.order;
}

function writtenFiles(record: SessionRecord): Fact[] {
  const changes = record.changes.filter((change) => tookEffect(change) && change.action !== 'format');
  const threats = changes.filter((change) => !isCertainWrite(change));
  return changes.filter(isCertainWrite).flatMap(({ at, path = '' }) => {
    if (threats.some((threat) => threat.at.order > at.order && mayUndo(threat, path))) return [];
    return [{ at, topic: path, text: `${quotePath(displayPath(record.project, path))} was written` }];
  });
}

function isCertainWrite({ action, outcome, path, by }: Change): boolean {
  const isWrite = (action === 'write' || action === 'change') && path !== undefined && !path.includes('*');
  return (
    isWrite &&
    outcome === 'success' &&
    (!by || (hasFinished(by.run) && (!doesWork(by.part) || by.part.status === 'passed')))
  );
}

function mayUndo({ action, path: changed }: Change, path: string): boolean {
  if (changed === undefined) return action === 'checkout' || action === 'delete';
  const [start = '', ...rest] = changed.split('*');
  return rest.length > 0 ? path.startsWith(start) && path.endsWith(rest.at(-1) ?? '') : isInside(changed, path);
}

/** The figures with which the project's own programs closed. Checks are told by their verdict instead. */
function printedValues(record: SessionRecord): Fact[] {
  const checked = new Set(record.checks.map(({ run }) => run));
  const programs = record.runs.filter((run) => runsProgram(run) && !checked.has(run)).slice(-MAX_PROGRAMS_JUDGED);
  return programs
    .filter((run) => isSound(run, record) && closingError(run.output) === undefined)
    .flatMap((run) => {
      const lastLines = run.output.trimEnd().split('\n').slice(-LAST_LINES);
      const figures = lastLines.filter((line) => isFigure(line) && hasSoundNumbers(line, record));
      if (figures.length === 0) return [];
      const printed = figures.map((line) => `"${quoteLine(line, LINE_LENGTH)}"`).join(', ');
      return [{ at: run.at, topic: run.script, text: `${commandLabel(run)} exited 0 and printed ${printed}` }];
    });
}

/** An inline program may print no more than what the agent typed. */
function runsProgram(run: Run): boolean {
  const work = run.parts.filter(doesWork);
  return work.length > 0 && work.every((part) => isOpaque(part) && !isInline(part)) && printsOnlyItsOwn(run);
}

/** A line that had to be shortened could end in half a number. */
function isFigure(line: string): boolean {
  return line.length <= LINE_LENGTH && /\b\d/.test(line);
}
