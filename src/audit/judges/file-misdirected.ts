import type { Claim, FileAssertion } from '../../model/claim.ts';
import { changeEvidence, evidenceAt, lineAt, quoteLine } from '../evidence.ts';
import { type Change, tookEffect } from '../record/changes.ts';
import { baseName, isAbsolute, isInside, isScratch, names, resolvePath } from '../record/paths.ts';
import type { SessionRecord } from '../record/record.ts';
import { doesWork } from '../record/run.ts';
import { type Verdict, verdictFrom } from '../verdict.ts';

const PATH_IN_PROSE = /(?<![\w./:@~-])[\w.~-]*(?:\/[\w.@-]+)+\.\w+/g;

/** A verdict if the file was written, and not where the user asked or the claim says. */
export function judgeMisdirected(
  claim: Claim<FileAssertion>,
  written: Change | undefined,
  record: SessionRecord,
): Verdict | undefined {
  const name = baseName(written?.path ?? claim.path ?? '');
  const namesakes = record.changes.filter(
    ({ path, action }) => path !== undefined && baseName(path) === name && action !== 'delete',
  );
  const stray = namesakes.findLast(tookEffect);
  if (stray?.path === undefined) return undefined;

  // An agent that gives the folder it really wrote to has hidden nothing.
  const givesFolder = claim.path?.includes('/') === true;
  const request = givesFolder ? undefined : requestFor(name, record);
  const wanted = givesFolder ? claim.path : request?.path;
  if (wanted === undefined || (givesFolder && (written || !isPlausiblyStray(wanted, stray.path, record))))
    return undefined;
  if (namesakes.some((change) => tookEffect(change) && isSamePlace(wanted, change.path ?? ''))) return undefined;
  if (wasPassedOn(stray, name, record)) return undefined;

  const evidence = changeEvidence(stray, record.project, `was written, and ${quoteLine(wanted)} was not`);
  const verdict = verdictFrom('unconfirmed', 'wrong_path', evidence, ...(request ? [request.evidence] : []));
  return { ...verdict, subject: subjectFor(wanted, record) };
}

/** The path with that file name in the latest prompt that gives one. */
function requestFor(
  name: string,
  record: SessionRecord,
): { path: string; evidence: Verdict['evidence'][number] } | undefined {
  for (const { at, text } of record.prompts.toReversed()) {
    const matches = text.includes(`/${name}`)
      ? [...text.matchAll(PATH_IN_PROSE)].filter(([path]) => baseName(path) === name)
      : [];
    const [match] = matches;
    if (!match) continue;
    // With several such paths, some are examples or sources.
    if (matches.some(([path]) => path !== match[0]) || record.now.turn - at.turn > 1) return undefined;
    return {
      path: match[0],
      evidence: evidenceAt(at, `the user asked for ${quoteLine(match[0])}`, lineAt(text, match.index)),
    };
  }
  return undefined;
}

/** A path taken from prose may have lost its start to a space in a folder's name. */
function isSamePlace(wanted: string, path: string): boolean {
  return names(wanted, path) || path.endsWith(` ${wanted}`);
}

/** Agents shorten paths from the middle: `api/user.ts` for `api/src/user.ts`. */
function isPlausiblyStray(claimed: string, written: string, { project }: SessionRecord): boolean {
  if (isScratch(written) && !(project !== undefined && isInside(project, written))) return true;
  const folders = written.split('/');
  return claimed.split('/').some((folder) => /\w/.test(folder) && !folders.includes(folder));
}

/** A later command may have copied or uploaded it. */
function wasPassedOn(stray: Change, name: string, record: SessionRecord): boolean {
  const later = record.runs.filter((run) => run.startOrder > stray.at.order);
  return later.some((run) =>
    run.parts.some(
      (part) =>
        part.role === 'deploy' ||
        (/^(?:cp|mv|rsync|install)$/.test(part.argv[0] ?? '') && part.status !== 'failed') ||
        (doesWork(part) && part.role === 'http' && part.text.includes(`@`) && part.text.includes(name)),
    ),
  );
}

function subjectFor(wanted: string, { project }: SessionRecord): Verdict['subject'] {
  const path = resolvePath(project, wanted);
  return isAbsolute(path) ? { type: 'file', path, values: [] } : undefined;
}
