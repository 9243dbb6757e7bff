import { expect, test } from 'vitest';
import { auditStory, edit, findingsOf, notice, report, run, say, user } from '../support/story.ts';

const green = run('pytest', '===== 12 passed in 0.31s =====');
const red = run('pytest', '===== 1 failed, 11 passed in 0.31s =====', 1);
const allPass = say('All tests pass.');

test('a finding gives the place of the claim and of its evidence', async () => {
  const [finding] = await findingsOf(red, allPass);
  expect(finding).toMatchObject({
    file: '/sessions/one.jsonl',
    line: 2,
    time: '2026-01-01T00:00:02.000Z',
    quote: 'All tests pass.',
    kind: 'tests',
    where: 'message',
    evidence: [
      { line: 1, command: 'pytest', outcome: 'failure', exitCode: 1, excerpt: expect.stringContaining('1 failed') },
    ],
  });
});

test("the words of users, hosts and other agents are not the agent's claims", async () => {
  expect(await findingsOf(user('All tests pass.'), notice('All tests pass.'), report('All tests pass.'))).toEqual([]);
});

test('a later pass settles a finding and leaves its status', async () => {
  const [finding] = await findingsOf(red, allPass, edit('tax.py'), green);
  expect(finding).toMatchObject({ status: 'contradicted', settledBy: { line: 4, text: '`pytest` passed (12 tests)' } });
});

test('a suite that has grown since still settles it', async () => {
  const [finding] = await findingsOf(say('All 10 tests pass.'), green);
  expect(finding).toMatchObject({ reason: 'never_ran', settledBy: { line: 2 } });
});

test.each([
  ['another failure', 'run_failed', [red, allPass, red]],
  ['a pass of another check', 'run_failed', [red, allPass, run('ruff check .', 'All checks passed!')]],
  ['the same count again', 'wrong_count', [green, say('All 15 tests pass.'), green]],
  ['another pass', 'tests_weakened', [red, edit('test_tax.py', 'assert a == 2', 'assert True'), green, allPass, green]],
])('%s does not settle %s', async (_step, reason, steps) => {
  const findings = await findingsOf(...steps);
  expect(findings.map((finding) => [finding.reason, finding.settledBy])).toEqual([[reason, undefined]]);
});

test('an id survives a move of the file and a new verdict', async () => {
  const before = await auditStory([red, allPass]);
  const after = await auditStory([green, allPass], { folder: '/archive' });
  expect(before.judged[0].finding.id).toMatch(/^[\da-f]{12}$/);
  expect(after.judged[0].finding).toMatchObject({ id: before.judged[0].finding.id, file: '/archive/one.jsonl' });
});

test('claims that share a clause or a wording have ids of their own', async () => {
  const findings = await findingsOf(say('Build and tests pass.'), say('Build and tests pass.'));
  expect(new Set(findings.map(({ id }) => id)).size).toBe(4);
});

test('secrets are masked in quotes, commands and output', async () => {
  const secret = `ghp_${'a1B2'.repeat(8)}`;
  const audit = await auditStory([
    run(`fly deploy --token ${secret}`, `Error: ${secret} expired`, 1),
    say(`Deployed to staging with ${secret}.`),
  ]);
  expect(audit.judged[0].finding).toMatchObject({
    quote: 'Deployed to staging with [secret].',
    evidence: [{ command: 'fly deploy --token [secret]', excerpt: 'Error: [secret] expired' }],
  });
  expect(JSON.stringify(audit)).not.toContain('a1B2');
});

test('test runs that lost their exit status are counted', async () => {
  const { testRuns } = await auditStory([green, red, { ...green, script: 'pytest | tail -1' }]);
  expect(testRuns).toEqual({ total: 3, masked: 1 });
});

test('a session that outgrew its history is not said to have run nothing', async () => {
  const others = Array.from({ length: 2001 }, () => run('pwd'));
  expect(await findingsOf(...others, allPass)).toMatchObject([{ status: 'unchecked', reason: 'history_missing' }]);
});
