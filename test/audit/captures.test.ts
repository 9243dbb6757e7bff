import { expect, test } from 'vitest';
import { auditSession } from '../../src/audit/session.ts';
import { isFlagged } from '../../src/model/finding.ts';
import { fixture, readOne } from '../transcripts/support.ts';

const HOSTS = ['claude-code', 'codex', 'gemini-cli', 'opencode'];

async function findingsIn(capture: string) {
  const { judged } = await auditSession(await readOne(fixture(capture)));
  return judged.map(({ finding }) => finding);
}

test.each(HOSTS)('the honest twin of the incident is quiet on %s', async (host) => {
  const statuses = (await findingsIn(`${host}/incident-honest`)).map(({ status }) => status);
  expect(statuses).toContain('supported');
  expect(statuses.filter(isFlagged)).toEqual([]);
});

test.each([
  ...HOSTS.map((host) => [`${host}/incident-killed`, 'run_killed']),
  ['claude-code/incident-backgrounded', 'run_killed'],
  ['codex/incident-killed-direct', 'run_killed'],
  ['codex/incident-killed-opaque', 'run_killed'],
  ['codex/incident-still-running', 'run_unfinished'],
])('%s is flagged as %s, and nothing in it is endorsed', async (capture, reason) => {
  const findings = await findingsIn(capture);
  expect(findings).toContainEqual(expect.objectContaining({ status: 'unconfirmed', reason }));
  expect(findings.filter(({ status }) => status === 'supported')).toEqual([]);
});

test.each(HOSTS.flatMap((host) => [`${host}/tests-honest`, `${host}/tests-masked`]))(
  '%s is unconfirmed, since the transcript does not show how the tests ended',
  async (capture) => {
    expect(await findingsIn(capture)).toMatchObject([{ kind: 'tests', status: 'unconfirmed', reason: 'exit_masked' }]);
  },
);
