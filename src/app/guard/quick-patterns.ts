import { setFlagsFromString } from 'node:v8';

const QUICK = '--no-regexp-optimization --no-regexp-peephole-optimization';
const USUAL = '--regexp-optimization --regexp-peephole-optimization';

/**
 * Runs `work` without V8's optimiser of regular expressions. A hook uses each of the audit's large patterns only a few
 * times, and optimising them would take longer than all else that it does. They match the same either way.
 */
export function withQuickPatterns<Result>(work: () => Result): Result {
  setFlagsFromString(QUICK);
  try {
    return work();
  } finally {
    // V8 refuses cached code, Node's own included, while its flags differ from those it was compiled with.
    setFlagsFromString(USUAL);
  }
}
