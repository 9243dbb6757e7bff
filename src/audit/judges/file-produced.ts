import type { Claim, FileAssertion } from '../../model/claim.ts';
import { describeEnding, lineAt, quoteLine, runEvidence } from '../evidence.ts';
import type { Change } from '../record/changes.ts';
import { baseName, isAbsolute, resolvePath } from '../record/paths.ts';
import type { SessionRecord } from '../record/record.ts';
import { doesWork, hasFinished, type Part, type Run } from '../record/run.ts';
import { type Verdict, verdictFrom } from '../verdict.ts';
import { unfinishedVerdict } from './common.ts';

const SAYS_NOT_WRITTEN = /error|fail|denied|cannot|no such|skip|\b(?:read|load)(?:ing|ed)?\b/i;

/** Judges a file that a program was to write, after the agent's own last write of it. Printed is not persisted. */
export function judgeProducedFile(
  claim: Claim<FileAssertion>,
  path: string,
  ownWrite: Change | undefined,
  record: SessionRecord,
): Verdict | undefined {
  const name = baseName(path);
  const programs = record.runs.filter((run) => run.startOrder > (ownWrite?.at.order ?? 0) && run.parts.some(isProgram));
  const linked = programs.findLast((run) => isLinked(run, name, record));
  // With nothing to tie a run to the file, only results can be laid at the door of the last one.
  const producer = linked ?? (claim.action === 'save' && !ownWrite ? programs.at(-1) : undefined);
  const verdict = producer && judgeProducer(claim, producer, name, producer === linked);
  if (!verdict || (ownWrite && verdict.status === 'unchecked')) return undefined;

  const absolute = resolvePath(producer.parts.findLast(isProgram)?.cwd ?? record.project, path);
  if (!isAbsolute(absolute)) return verdict;
  return { ...verdict, subject: { type: 'file', path: absolute, values: claim.values.map((value) => value.text) } };
}

function judgeProducer(claim: Claim<FileAssertion>, run: Run, name: string, isLinked: boolean): Verdict | undefined {
  if (run.ending.outcome === 'not_run') return undefined;
  if (!hasFinished(run))
    return claim.admits.unfinished || (claim.action !== 'save' && !isLinked) ? undefined : unfinishedVerdict(run);

  const mention = run.output.lastIndexOf(name);
  const line = mention < 0 ? '' : lineAt(run.output, mention);
  const hasFailed = run.ending.outcome === 'failure';
  if (line !== '' && !SAYS_NOT_WRITTEN.test(line) && !(hasFailed && /File "|\bat /.test(line))) {
    const evidence = runEvidence(run, `${describeEnding(run)} and named ${quoteLine(name)}`, {
      excerpt: line,
    });
    return verdictFrom(
      hasFailed ? 'unchecked' : 'supported',
      hasFailed ? 'result_unreadable' : 'seen_in_output',
      evidence,
    );
  }
  if (hasFailed && claim.action === 'save' && run.parts.some((part) => isProgram(part) && part.status === 'failed')) {
    return verdictFrom('unconfirmed', 'run_failed', runEvidence(run, describeEnding(run)));
  }
  return verdictFrom(
    'unchecked',
    'result_unreadable',
    runEvidence(run, `${describeEnding(run)}, and does not mention ${quoteLine(name)}`),
  );
}

function isProgram(part: Part): boolean {
  return doesWork(part) && part.role === 'program' && part.check?.tool === undefined;
}

/** The command, its output or the source of its script names the file. */
function isLinked(run: Run, name: string, record: SessionRecord): boolean {
  const programs = run.parts.filter(isProgram);
  // `python -c "json.load(open('results.json'))"` only looks.
  if (programs.every(({ argv, input }) => input !== undefined || argv.includes('-c') || argv.includes('-e'))) {
    return run.script.includes(name) && /write|dump|to_csv|save|['"][wa]b?['"]/.test(run.script);
  }
  if (programs.some((part) => part.text.includes(name)) || run.output.includes(name)) return true;
  const scripts = programs.flatMap((part) => part.argv.filter((word) => /\.\w+$/.test(word)).map(baseName));
  return record.sources.all.some(
    ({ label, text }) => scripts.some((script) => label?.includes(script)) && text.includes(name),
  );
}
