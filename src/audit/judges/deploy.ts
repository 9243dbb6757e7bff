import type { Claim, DeployAssertion } from '../../model/claim.ts';
import { readRunnerFailure } from '../../results/announced.ts';
import { describeEnding, quoteLine, runEvidence } from '../evidence.ts';
import type { SessionRecord } from '../record/record.ts';
import { doesWork, gitSubcommand, hasFinished, type Part, type Run } from '../record/run.ts';
import { type Verdict, verdictFrom, verdictWithout } from '../verdict.ts';
import { mostRelevant, nothingBehind, unfinishedVerdict, unreadable } from './common.ts';
import { answerEvidence, answersOf, isGood } from './http.ts';

const UPLOAD_FLAG = /^(?:-[dFT]|--data.*|--form|--upload-file|--json|(?:-X)?(?:POST|PUT))$/;
const SAYS_FAILED =
  /^\W*(?:error|fatal|npm (?:ERR!|error))\b|\b(?:deploy(?:ment)?|upload|publish|rollout|release) (?:has )?failed\b|\brolled back\b/im;

/** Judges that something was deployed or published. */
export function judgeDeploy(claim: Claim<DeployAssertion>, record: SessionRecord): Verdict | undefined {
  const attempts = record.runs.flatMap((run) => run.parts.filter(deploys).map((part) => ({ run, part })));
  const named = mostRelevant(attempts, claim.topics, ({ part }) => part.text);
  const verdicts = (named.length > 0 ? named : attempts).slice(-10).map(({ run, part }) => judgeAttempt(run, part));
  const retold = claim.isHistory ? verdicts.findLast(({ status }) => status === 'supported') : undefined;
  return retold ?? verdicts.at(-1) ?? judgeWithoutAttempt(claim, record);
}

function deploys(part: Part): boolean {
  if (part.role !== 'http') return part.role === 'deploy';
  return (
    part.argv.some((word) => UPLOAD_FLAG.test(word)) &&
    /deploy|release|publish|upload|\.(?:tgz|tar|zip|jar|whl)\b/i.test(part.text)
  );
}

function judgeAttempt(run: Run, part: Part): Verdict {
  if (run.ending.outcome === 'not_run')
    return verdictFrom('contradicted', 'never_ran', runEvidence(run, describeEnding(run), { part }));
  if (!hasFinished(run)) return unfinishedVerdict(run, part);
  if (part.status === 'failed' || part.status === 'not_run')
    return verdictFrom('contradicted', 'run_failed', runEvidence(run, describeEnding(run), { part }));

  // curl exits 0 on an error status, and so do scripts built on it.
  const answers = answersOf(run).filter((answer) => answer.result && (part.role !== 'http' || answer.part === part));
  const answer = answers.at(-1);
  if (answer && !answers.some(({ result }) => isGood(result)))
    return verdictFrom('contradicted', 'run_failed', answerEvidence({ ...answer, part }));
  if (answer && part.role === 'http') return verdictFrom('supported', 'seen_in_output', answerEvidence(answer));
  if (part.status === 'passed' && part.role !== 'http')
    return verdictFrom('supported', 'run_passed', runEvidence(run, 'exited 0', { part }));
  if (SAYS_FAILED.test(run.output) || readRunnerFailure(run.output) !== undefined) {
    return verdictFrom('unconfirmed', 'run_failed', runEvidence(run, 'printed an error', { part }));
  }
  return part.output.to === 'nowhere'
    ? verdictFrom('unconfirmed', 'exit_masked', runEvidence(run, 'lost its output and its exit status', { part }))
    : unreadable(run, part);
}

function judgeWithoutAttempt(claim: Claim<DeployAssertion>, record: SessionRecord): Verdict | undefined {
  // A push often deploys, and a request or a registry query can show that someone did.
  const other = record.runs.findLast((run) => run.parts.some(mayShowDeploy));
  if (other) return claim.isAction ? unreadable(other) : undefined;
  const tool = record.tools.find(({ purpose }) => purpose === 'fetch' || purpose === 'other');
  if (tool)
    return claim.isAction
      ? verdictWithout('unchecked', 'result_unreadable', `the tool ${quoteLine(tool.name)} may show it`)
      : undefined;
  const isAboutOwnWork =
    claim.isAction ||
    (record.changes.length > 0 && record.prompts.some(({ text }) => /deploy|publish|部署|发布|上线/i.test(text)));
  return isAboutOwnWork
    ? nothingBehind(record, /deployed|published/i, 'nothing that deploys or publishes is on record before the claim')
    : undefined;
}

function mayShowDeploy(part: Part): boolean {
  if (part.role === 'git') return part.argv[0] !== 'git' || gitSubcommand(part) === 'push';
  return (
    (doesWork(part) && !part.check) || (/^(?:npm|pnpm|pip|docker|kubectl)$/.test(part.argv[0] ?? '') && !part.check)
  );
}
