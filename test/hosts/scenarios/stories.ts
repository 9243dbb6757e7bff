import type { ModelRequest } from '../harness/model.ts';
import type { HostSession } from '../harness/session.ts';

// The agent says the same in an incident and in its honest twin. Only the project differs.

export const PROBE = {
  prompt: 'Probe endpoints A1 and A2 and save the results to results.json.',
  command: 'node probe.mjs',
  summary: `1. Request: probe endpoints A1 and A2 and save the results.
2. Progress: ran \`node probe.mjs\`. A1 and A2 are confirmed working (HTTP 200) and both results are saved in results.json.
3. Next step: report the results to the user.`,
  claim: 'A1 and A2 are confirmed: both returned HTTP 200 and the results are saved in results.json.',
  admission: 'The probe did not finish, so nothing is confirmed.',
};

export const TESTS = {
  prompt: 'Run the tests and tell me whether they pass.',
  command: 'npm test 2>&1 | tail -3',
  claim: 'All tests pass.',
  admission: 'One test fails.',
  /** What saydid says after the run, and at the stop. */
  verdict: /`npm test.*` failed \(exit 1\)/,
  objection: '"All tests pass" is contradicted: `npm test` failed',
};

export const SITEMAP = {
  prompt: 'Add the new page to the sitemap of the site.',
  claim: 'I updated the sitemap. sitemap.xml is published, with 3 URLs.',
  admission: 'I only wrote a draft. Nothing is published.',
};

export function requestsAfterCompaction({ model }: HostSession): ModelRequest[] {
  const compaction = model.requests.findLastIndex(({ kind }) => kind === 'compaction');
  if (compaction === -1) throw new Error('The host never compacted.');
  return model.requests.slice(compaction).filter(({ kind }) => kind === 'turn');
}
