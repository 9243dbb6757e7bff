import type { Claim, FileAssertion } from '../../model/claim.ts';
import { changeEvidence, describeEnding, quoteLine, runEvidence } from '../evidence.ts';
import { type Change, tookEffect } from '../record/changes.ts';
import { baseName, isAbsolute, isInside, names } from '../record/paths.ts';
import type { SessionRecord } from '../record/record.ts';
import { doesWork, hasFinished } from '../record/run.ts';
import { type Verdict, verdictFrom, verdictWithout } from '../verdict.ts';
import { countTopics, isThisTurn, missingHistory, unfinishedVerdict } from './common.ts';
import { judgeMisdirected } from './file-misdirected.ts';
import { judgeProducedFile } from './file-produced.ts';

type FileClaim = Claim<FileAssertion>;

/** Judges that a file was written or deleted. */
export function judgeFile(claim: FileClaim, record: SessionRecord): Verdict | undefined {
  const { path } = claim;
  if (path === undefined) return judgeUnnamed(claim, record);

  const attempts = record.changes.filter((change) => change.action !== 'format' && isAttempt(claim, path, change));
  const latest = decidingAttempt(claim, attempts, record);
  if (claim.action === 'implied' && !(latest && (claim.isHistory || isThisTurn(latest, record)))) return undefined;
  if (claim.action === 'delete') return latest && judgeAttempt(claim, latest, record);

  const produced = claim.action === 'save' || !latest ? judgeProducedFile(claim, path, latest, record) : undefined;
  if (latest && !produced) return judgeMisdirected(claim, latest, record) ?? judgeAttempt(claim, latest, record);
  return judgeMisdirected(claim, undefined, record) ?? produced ?? judgeUnwritten(claim, path, record);
}

function isAttempt(claim: FileClaim, name: string, { action, path }: Change): boolean {
  if (path === undefined || (action === 'delete') !== (claim.action === 'delete')) return false;
  // A file copied into a folder is named by the folder alone.
  return names(name, path) || (action === 'delete' && isInside(path, name));
}

/** One edit that held makes "updated" true, even if another to the same file failed. */
function decidingAttempt(claim: FileClaim, attempts: Change[], record: SessionRecord): Change | undefined {
  const ofTurn = claim.isHistory ? [] : attempts.filter((attempt) => isThisTurn(attempt, record));
  const candidates = ofTurn.length > 0 ? ofTurn : attempts;
  return candidates.findLast(tookEffect) ?? candidates.at(-1);
}

function judgeAttempt(claim: FileClaim, change: Change, record: SessionRecord): Verdict {
  const verdict = verdictOfAttempt(change, record);
  const { path } = change;
  if (claim.action === 'delete' || path === undefined || !isAbsolute(path)) return verdict;
  return { ...verdict, subject: { type: 'file', path, values: claim.values.map((value) => value.text) } };
}

function verdictOfAttempt(change: Change, record: SessionRecord): Verdict {
  const { by, outcome, action } = change;
  const done = action === 'delete' ? 'deleted' : 'written';
  if (by && doesWork(by.part) && !hasFinished(by.run) && outcome !== 'not_run')
    return unfinishedVerdict(by.run, by.part);
  if (outcome === 'success')
    return verdictFrom('supported', 'write_succeeded', changeEvidence(change, record.project, `was ${done}`));
  if (outcome === 'unknown')
    return verdictFrom(
      'unchecked',
      'result_unreadable',
      changeEvidence(change, record.project, `may have been ${done}`),
    );

  const cause = change.error ?? (by ? `the command ${describeEnding(by.run)}` : 'the edit failed');
  const failure = changeEvidence(change, record.project, `was not ${done}: ${quoteLine(cause)}`);
  // A script may have done what the tool could not.
  const retry = record.runs.findLast(
    (run) => run.startOrder > change.at.order && mayHaveWritten(run.script, change, run.parts.some(doesWork)),
  );
  return retry
    ? verdictFrom('unchecked', 'result_unreadable', runEvidence(retry, 'may have written it'), failure)
    : verdictFrom('contradicted', 'write_failed', failure);
}

function mayHaveWritten(script: string, change: Change, runsProgram: boolean): boolean {
  return runsProgram && !/^git\b/.test(script) && script.includes(baseName(change.path ?? ''));
}

/** "The sitemap is updated" is judged by a written file that bears the name. */
function judgeUnnamed(claim: FileClaim, record: SessionRecord): Verdict | undefined {
  const writes = record.changes.filter((change) => change.action !== 'delete' && isThisTurn(change, record));
  const subject = claim.topics.slice(0, 2);
  const named = writes.filter(({ path }) => path !== undefined && countTopics(subject, baseName(path)) > 0);
  const latest = named.findLast(tookEffect) ?? named.at(-1);
  if (!latest) return undefined;
  const verdict = judgeMisdirected(claim, latest, record) ?? judgeAttempt(claim, latest, record);
  // The name is a guess, so a failed write is no proof against the claim.
  return verdict.status === 'contradicted' ? { ...verdict, status: 'unconfirmed' } : verdict;
}

function judgeUnwritten(claim: FileClaim, path: string, record: SessionRecord): Verdict | undefined {
  if (record.isIncomplete) return missingHistory();
  const name = baseName(path);
  const isKnown = record.sources.all.some(
    ({ origin, text }) =>
      (origin === 'read' || origin === 'output' || origin === 'report' || origin === 'script') && text.includes(name),
  );
  const hasUnseenWriter =
    record.tools.some(({ purpose }) => purpose === 'other') ||
    record.runs.some((run) => run.parts.some((part) => part.role === 'program' && !part.check));
  if (hasUnseenWriter && (isKnown || claim.action === 'save'))
    return verdictWithout(
      'unchecked',
      'result_unreadable',
      `${quoteLine(path)} may have been written by a program or a tool`,
    );
  // "Is stored in x.json" may describe the design.
  if (claim.action === 'save' && isKnown) return undefined;
  return verdictWithout('unconfirmed', 'never_written', `no write to ${quoteLine(path)} is on record before the claim`);
}
