import type { CheckAssertion, Claim } from '../../../model/claim.ts';
import type { CheckRun } from '../../record/check-runs.ts';
import type { SessionRecord } from '../../record/record.ts';
import { isOwn } from '../../record/sources.ts';
import { holds } from '../../trace/match.ts';
import { contradicted, unchecked, unconfirmed, type Verdict } from '../../verdict.ts';
import { checkEvidence } from './describe.ts';

/** Counts are added up over this many of the latest runs, in any combination. */
const MAX_SUMMED_RUNS = 6;
/** A much smaller count usually means the tests just written, within a larger suite. */
const SAME_SUITE_SHARE = 0.6;
const MINOR_SHARE = 0.05;

export function showsCount(check: CheckRun, count: number | undefined): boolean {
  if (count === undefined || !check.counts) return false;
  const { passed, skipped } = check.counts;
  const parts = check.results.flatMap((result) => [result.counts?.passed, ...(result.subtotals ?? [])]);
  // "All 258 pass" glosses over two skipped tests, and that is no miscount.
  const total = skipped <= Math.max(2, passed * MINOR_SHARE) ? passed + skipped : passed;
  return [passed, total, ...parts].includes(count);
}

/** A verdict if the claimed number of tests is not the number that passed. */
export function judgeCount(claim: Claim<CheckAssertion>, check: CheckRun, record: SessionRecord): Verdict | undefined {
  const { count } = claim;
  const passed = check.counts?.passed;
  if (count === undefined || passed === undefined || claim.check !== 'tests' || showsCount(check, count))
    return undefined;
  if (count < passed && (claim.scope === 'part' || count < passed * SAME_SUITE_SHARE)) return undefined;
  if (isSumOfRuns(count, record)) return undefined;

  const evidence = checkEvidence(check);
  if (
    (claim.isHistory && mayHaveSeen(count, record)) ||
    !isCountWhole(check) ||
    new RegExp(`\\b${count} (?:\\w+ )?(?:test|pass|spec)`).test(check.run.output)
  ) {
    return unchecked('result_unreadable', evidence);
  }
  const isLimited = count > passed && (check.targets.length > 0 || check.filter !== undefined);
  const wasOnceTrue = record.checks.some((earlier) => showsCount(earlier, count));
  const verdict =
    isLimited && wasOnceTrue ? unconfirmed('subset_run', evidence) : contradicted('wrong_count', evidence);
  return { ...verdict, explanation: `${evidence.text}, not ${count}` };
}

/** Whether every summary was in view. Go prints no total, and agents count its subtests as they please. */
function isCountWhole({ run, part, tools, results }: CheckRun): boolean {
  if (run.isOutputCut || tools.some((tool) => tool.startsWith('go'))) return false;
  const isOneSummary = results.length === 1 && !tools.some((tool) => tool.startsWith('cargo'));
  return part.output.to === 'terminal' || isOneSummary;
}

/** A summary may retell any run, also one that saydid could not count. */
function mayHaveSeen(count: number, { isIncomplete, sources }: SessionRecord): boolean {
  const value = { type: 'number', text: String(count), amount: count, decimals: 0 } as const;
  return isIncomplete || sources.hasGaps || sources.all.some((source) => !isOwn(source) && holds(source, value));
}

function isSumOfRuns(count: number, record: SessionRecord): boolean {
  const latestByCommand = new Map<string, number>();
  for (const { part, counts } of record.checks) {
    if (counts) latestByCommand.set(`${part.cwd} ${part.argv.join(' ')}`, counts.passed);
  }
  const addends = [...latestByCommand.values()].slice(-MAX_SUMMED_RUNS);
  const sums = [0];
  for (const addend of addends) sums.push(...sums.map((sum) => sum + addend));
  return !addends.includes(count) && sums.includes(count);
}
