import { commandLabel, quoteLine, quotePath } from '../evidence.ts';
import { deploys } from '../judges/deploy.ts';
import { type Change, tookEffect } from '../record/changes.ts';
import { displayPath } from '../record/paths.ts';
import type { SessionRecord, ToolUse } from '../record/record.ts';
import { gitSubcommand, hasFinished, type Part, type Run } from '../record/run.ts';
import { type Deed, deedsOf } from './deeds.ts';

const MAX_OF_A_KIND = 12;
const IN_DOUBT = 'check whether it happened';

/** Besides `commit` and `push`, and those that only change files. */
const WRITING_GIT = /^(?:merge|rebase|pull|reset|revert|cherry-pick|am|tag|stash|clean|switch|checkout)$/;
const READING_GH = /^(?:view|list|status|checks|diff|watch)$/;
const WRITING_REQUEST = /^(?:-[dFT]|--data.*|--form|--upload-file|--json|(?:-X)?(?:POST|PUT|PATCH|DELETE))$/;
/** Housekeeping that outlasts the shell, and that names no file. */
const LASTING_SETUP =
  /\b(?:install|add|ci|uninstall|remove|update|upgrade|sync|p?kill|killall|scp|rsync|chmod|chown)\b/;

/** What the steps from a line on did, or may have done, to the world. What is hardest to undo comes first. */
export function sideEffectsSince(line: number, record: SessionRecord): string[] {
  const isSince = ({ at }: Run | Change | ToolUse): boolean => at.line >= line;
  const runs = record.runs.filter(isSince);
  const changes = record.changes.filter((change) => isSince(change) && tookEffect(change));
  const tools = record.tools.filter((tool) => isSince(tool) && tool.purpose === 'other');
  const mayHaveForgotten =
    record.isIncomplete && [record.runs, record.changes, record.tools].some(([oldest]) => oldest && isSince(oldest));
  return [
    ...bounded(runs.flatMap((run) => deedsOf(run, record)).flatMap(describeDeed), 'commits, pushes or deployments'),
    ...bounded(tools.map(describeTool), 'tool calls'),
    ...bounded(runs.flatMap(describeCommands), 'commands'),
    ...bounded(describeChanges(changes, record), 'changes of files'),
    ...(mayHaveForgotten ? ['earlier steps may have done more, and are no longer on record'] : []),
  ];
}

function bounded(lines: string[], noun: string): string[] {
  const distinct = [...new Set(lines)];
  const leftOut = distinct.length - MAX_OF_A_KIND;
  return leftOut > 0 ? [...distinct.slice(-MAX_OF_A_KIND), `and earlier ${noun}: ${leftOut} more`] : distinct;
}

/** A deployment that failed may have got half way. */
function describeDeed({ kind, run, status, label, text }: Deed): string[] {
  if (status === 'supported') return [text];
  const isRefuted = status === 'contradicted' && (kind !== 'deploy' || run.ending.outcome === 'not_run');
  return isRefuted ? [] : [`${label} was tried: ${IN_DOUBT}`];
}

function describeTool({ name, target, failed }: ToolUse): string {
  const object = target === undefined ? '' : ` on ${quotePath(target)}`;
  return `the tool ${quoteLine(name)} was called${object}${failed ? ' and failed' : ''}: ${IN_DOUBT}`;
}

function describeCommands(run: Run): string[] {
  return run.parts.filter(mayWrite).map((part) => {
    const label = commandLabel(run, part);
    const isDone = part.status === 'passed' && hasFinished(run);
    return isDone ? `${label} ran, and may have changed something` : `${label} was started: ${IN_DOUBT}`;
  });
}

function mayWrite(part: Part): boolean {
  const { role, argv, check } = part;
  if (part.status === 'not_run' || part.isRehearsal || deploys(part)) return false;
  if (role === 'setup') return LASTING_SETUP.test(argv.slice(0, 3).join(' '));
  if (role === 'http' || (argv[0] === 'gh' && argv[1] === 'api'))
    return argv.some((word) => WRITING_REQUEST.test(word) || word === '-f');
  if (argv[0] === 'gh') return !READING_GH.test(argv[2] ?? 'view');
  if (role === 'git') return WRITING_GIT.test(gitSubcommand(part) ?? '');
  return role === 'program' && check === undefined;
}

/** The last change of each file. */
function describeChanges(changes: Change[], { project }: SessionRecord): string[] {
  const latest = new Map(changes.map((change) => [change.path, change]));
  return [...latest.values()].map(({ path, action, outcome }) => {
    const name = path === undefined ? 'other files' : quotePath(displayPath(project, path));
    const deed = action === 'delete' ? 'deleted' : 'changed';
    const isCertain = outcome === 'success' && action !== 'maybe' && path !== undefined;
    return isCertain ? `${name} was ${deed}` : `${name} may have been ${deed}: ${IN_DOUBT}`;
  });
}
