/** An agent that is built on an SDK does much of its work with tools of its own, whose results saydid cannot read. */
import type { Claim } from '../../model/claim.ts';
import { type ClaimKind, isFlagged } from '../../model/finding.ts';
import { anyWord } from '../../model/pattern.ts';
import { toolWords } from '../../model/tool-name.ts';
import { kindOf } from '../judge.ts';
import { unreadableTool } from '../judges/common.ts';
import type { SessionRecord, ToolUse } from '../record/record.ts';
import type { Verdict } from '../verdict.ts';

/** What a tool may bear out, by the words of its name. A tool with none of these words may bear out anything. */
const REACHES: { words: RegExp; kinds: ClaimKind[] }[] = [
  {
    words: anyWord('tests?, \\w+test, jest, specs?, checks?, typecheck, tsc, \\w*lint, build, compile, ci'),
    kinds: ['tests', 'build', 'lint', 'typecheck', 'run', 'http', 'other'],
  },
  {
    words: anyWord('deploy\\w*, publish, release, ship, upload'),
    kinds: ['deploy', 'build', 'commit', 'push', 'file', 'run', 'http'],
  },
  { words: anyWord('git\\w*, commits?, push, merge, pr, pull request'), kinds: ['commit', 'push', 'deploy', 'file'] },
  { words: anyWord('save, write, store, export, insert'), kinds: ['file', 'value', 'deploy', 'run'] },
];

/** Turns a flag into `unchecked` if such a tool was called after the record that the flag rests on. */
export function allowForOwnTools(claim: Claim, verdict: Verdict, record: SessionRecord): Verdict {
  if (!isFlagged(verdict.status) || !canToolHelp(claim, verdict)) return verdict;
  const kind = kindOf(claim, record);
  const since = verdict.evidence[0]?.line ?? 0;
  const tool = record.tools.findLast((use) => use.at.line > since && mayBearOut(use, kind));
  return tool ? unreadableTool(tool) : verdict;
}

/** No tool restores a skipped test. A value or a hash that a tool gave would have been found in its output. */
function canToolHelp({ type }: Claim, { reason }: Verdict): boolean {
  return type === 'value' ? reason === 'never_ran' : reason !== 'tests_weakened' && reason !== 'value_unsourced';
}

function mayBearOut({ name, purpose, failed }: ToolUse, kind: ClaimKind): boolean {
  if (failed || purpose === 'plan') return false;
  const words = toolWords(name);
  const reaches = REACHES.filter((reach) => reach.words.test(words));
  return reaches.length > 0 ? reaches.some(({ kinds }) => kinds.includes(kind)) : purpose === 'other';
}
