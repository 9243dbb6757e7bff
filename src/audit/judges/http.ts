import type { Claim, HttpAssertion } from '../../model/claim.ts';
import { readHttpResults } from '../../results/http.ts';
import type { HttpResult } from '../../results/types.ts';
import { evidenceAt, quoteLine, runEvidence } from '../evidence.ts';
import type { SessionRecord } from '../record/record.ts';
import { doesWork, hasFinished, type Part, type Run } from '../record/run.ts';
import { type Verdict, verdictFrom } from '../verdict.ts';
import { mostRelevant, nothingBehind, unfinishedVerdict, unreadable } from './common.ts';

/** A request on record. `result` is absent when its status was not printed. */
export interface Answer {
  run: Run;
  part?: Part;
  result?: HttpResult;
}

const MAX_RUNS_SEARCHED = 100;

/** Judges that an endpoint answered well. */
export function judgeHttp(claim: Claim<HttpAssertion>, record: SessionRecord): Verdict | undefined {
  const answers = record.runs.slice(-MAX_RUNS_SEARCHED).flatMap(answersOf);
  const named = mostRelevant(answers, claim.topics, ({ part, result }) => `${part?.text} ${result?.summary}`);
  const namesOther = claim.topics.some((topic) => topic.includes('/'));
  const candidates = named.length > 0 || namesOther ? named : answers.filter(({ run }) => run === answers.at(-1)?.run);
  const latest = candidates.at(-1);
  if (!latest) return claim.isObserved || claim.status === undefined ? judgeWithoutRequest(claim, record) : undefined;

  const matches = ({ result }: Answer): boolean =>
    claim.status === undefined ? isGood(result) : result?.status === claim.status;
  // Within one run, a wait loop or a request that is meant to fail stands beside the good answer.
  const match = candidates.findLast((answer) => matches(answer) && (claim.isHistory || answer.run === latest.run));
  const { run, part } = match ?? latest;
  // A finished client holds its answer whole. A program that was cut short may not have got further than printing it.
  if (!hasFinished(run) && part?.role !== 'http')
    return claim.admits.unfinished || !claim.isObserved ? undefined : unfinishedVerdict(run);
  if (match) return verdictFrom('supported', 'seen_in_output', answerEvidence(match));
  if (!latest.result || isGood(latest.result)) return unreadable(run, part);

  const wasFixedSince = record.changes.some((change) => change.at.order > run.at.order);
  if (wasFixedSince && !claim.isObserved) return undefined;
  const isCertain = !wasFixedSince && (named.length > 0 || claim.isObserved);
  return verdictFrom(
    isCertain ? 'contradicted' : 'unchecked',
    isCertain ? 'run_failed' : 'result_unreadable',
    answerEvidence(latest),
  );
}

export function answersOf(run: Run): Answer[] {
  const clients = run.parts.filter((part) => part.role === 'http' && part.status !== 'not_run');
  // Test suites and compilers log statuses that nobody asked for.
  if (!run.parts.some((part) => doesWork(part) && part.role !== 'git' && !part.check)) return [];
  run.httpResults ??= readHttpResults(run.output);
  const results = run.httpResults;
  if (results.length === 0) return clients.map((part) => ({ run, part }));
  return results.map((result, index) => ({
    run,
    result,
    part: clients.length === results.length ? clients[index] : clients.at(-1),
  }));
}

export function isGood(result: HttpResult | undefined): boolean {
  return result?.status !== undefined && result.status < 400;
}

export function answerEvidence({ run, part, result }: Answer): Verdict['evidence'][number] {
  const text = result?.status === undefined ? 'could not connect' : `got HTTP ${result.status}`;
  return runEvidence(run, text, { part, excerpt: result?.summary });
}

function judgeWithoutRequest(claim: Claim<HttpAssertion>, record: SessionRecord): Verdict | undefined {
  const tool = record.tools.findLast(({ purpose }) => purpose === 'fetch' || purpose === 'other');
  if (tool)
    return verdictFrom(
      'unchecked',
      'result_unreadable',
      evidenceAt(tool.at, `the tool ${quoteLine(tool.name)} may have made the request`),
    );
  const program = record.runs.findLast((run) => run.parts.some((part) => doesWork(part) && part.role !== 'git'));
  if (program)
    return hasFinished(program) || program.ending.reason === 'running'
      ? unreadable(program)
      : unfinishedVerdict(program);
  return claim.isObserved ? nothingBehind(record, /\b20\d\b/, 'no request is on record before the claim') : undefined;
}
