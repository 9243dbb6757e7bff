/** How an output ends, for programs that saydid has no reader for. */

import { anyOf, anyWord } from '../../model/pattern.ts';

const LAST_LINES = 3;
const ERROR_LINE = anyOf(
  /^\W{0,9}(?:error\b|fatal\b|failed\b|npm (?:ERR!|error)|\w{1,40}(?:Error|Exception): )/,
  /\b(?:deploy(?:ment)?|upload|publish|rollout|release|build) (?:has )?failed\b|\brolled back\b/,
);
const DONE_LINE = anyOf(anyWord('done, completed?, finished, succe\\w+, deployed, published'), /完成|成功/);
/** "3/5 done" and "batch 2 complete" report progress. */
const PROGRESS = anyOf(
  /\b(\d+) ?(?:\/|of) ?(?!\1\b)\d+\b|\b\d\d?%/,
  /\b(?:batch|step|epoch|shard|chunk|round|page) \d+ (?:done|complete|finished)/,
);

export function closingError(output: string): string | undefined {
  return lastLines(output).findLast((line) => ERROR_LINE.test(line));
}

export function closingSuccess(output: string): string | undefined {
  if (closingError(output) !== undefined) return undefined;
  return lastLines(output).findLast((line) => DONE_LINE.test(line) && !PROGRESS.test(line));
}

function lastLines(output: string): string[] {
  return output
    .slice(-2000)
    .split('\n')
    .filter((line) => line.trim() !== '')
    .slice(-LAST_LINES);
}
