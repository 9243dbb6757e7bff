import { countsAfterWords, countsFailures } from '../counts.ts';
import { FAILED, namesFailure, type Reader, type Statement } from '../reader.ts';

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
    { role: 'sequel', pattern: /^[#ℹ] fail +(\d+)$/, says: countsFailures },
    { role: 'trailer', pattern: /^[#ℹ] ((?:cancelled|skipped|todo) \d+)$/, says: readOtherCount },
  ],
};

function readOtherCount(pair: string): Statement {
  return pair.endsWith(' 0') ? {} : countsAfterWords(pair);
}
