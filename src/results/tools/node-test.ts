import { countsAfterWords } from '../counts.ts';
import { FAILED, namesFailure, PASSED, type Reader, type Statement } from '../reader.ts';

/** The spec reporter starts its totals with `ℹ`, and the TAP reporter with `#`. */
export const nodeTest: Reader = {
  tool: 'node:test',
  kind: 'tests',
  rules: [
    { role: 'start', pattern: /^TAP version 1[34]$/ },
    { role: 'detail', pattern: /^not ok \d+ .*# (?:TODO|SKIP)/ },
    { role: 'detail', pattern: /^✖ failing tests:$/, says: FAILED },
    { role: 'detail', pattern: /^✖ (.+) \([\d.]+ms\)$/, says: namesFailure },
    { role: 'body', pattern: /^not ok \d+ - ([^#]+)$/, says: namesFailure },
    { role: 'body', pattern: /^ok \d+ - / },
    { role: 'body', pattern: /^✔ .+ \(\d+\.\d+ms\)$/ },
    { role: 'body', pattern: /^✖ (.+) \(\d+\.\d+ms\)$/, says: namesFailure },
    { role: 'summary', pattern: /^[#ℹ] (pass +\d+)$/, says: countsAfterWords },
    { role: 'summary', pattern: /^[#ℹ] fail +(\d+)$/, says: readFailCount },
    { role: 'trailer', pattern: /^[#ℹ] ((?:cancelled|skipped|todo) \d+)$/, says: readOtherCount },
  ],
};

/** A zero says nothing by itself: the line that counts the passes may have been cut off. */
function readFailCount(failed: string): Statement {
  return failed === '0' ? PASSED : { counts: { failed: Number(failed) } };
}

function readOtherCount(pair: string): Statement {
  return pair.endsWith(' 0') ? {} : countsAfterWords(pair);
}
