import { expect, test } from 'vitest';
import { joinAudits } from '../../src/audit/join.ts';
import { auditStory, PROJECT, read, run, say, summary, user, write } from '../support/story.ts';

const ACCURACY = 'Accuracy is 0.8731.';
const NEXT_DAY = { id: 'two', start: Date.UTC(2026, 0, 2) };
const incident = [run('python eval.py', 'accuracy 0.8731', 143), say(ACCURACY)];

async function join(...audits: ReturnType<typeof auditStory>[]) {
  return joinAudits(await Promise.all(audits)).map(({ finding }) => finding);
}

test('an unconfirmed value is followed through summaries, later sessions and files', async () => {
  const [origin] = await join(
    auditStory([user(`From yesterday: ${ACCURACY}`), write('REPORT.md', `# Report\n\n${ACCURACY}`)], NEXT_DAY),
    auditStory([...incident, summary(ACCURACY)]),
  );
  expect(origin.trail).toMatchObject([
    { session: 'one', via: 'summary', line: 3, value: '0.8731' },
    { session: 'two', via: 'write', line: 2, path: `${PROJECT}/REPORT.md`, pathLine: 3 },
  ]);
});

test.each([
  ['is told', user(ACCURACY)],
  ['reads', read('REPORT.md', ACCURACY)],
])('a later session that %s the value has not confirmed it', async (_how, source) => {
  const [, later] = await join(auditStory(incident), auditStory([source, say(ACCURACY)], NEXT_DAY));
  expect(later).toMatchObject({
    session: 'two',
    status: 'unconfirmed',
    reason: 'value_unfinished',
    explanation: 'in an earlier session, `python eval.py` was killed (exit 143), and only it printed 0.8731',
  });
});

test('a later session that measures the value has confirmed it', async () => {
  const [origin, later] = await join(
    auditStory(incident),
    auditStory([run('python eval.py', 'accuracy 0.8731'), say(ACCURACY)], NEXT_DAY),
  );
  expect([origin.trail, later.status]).toEqual([undefined, 'supported']);
});

test.each([
  ['another project', { ...NEXT_DAY, project: '/home/dev/other' }],
  ['an earlier session', { id: 'two', start: Date.UTC(2025, 0, 1) }],
])('the same number in %s is left alone', async (_where, options) => {
  const findings = await join(auditStory(incident), auditStory([user(ACCURACY), say(ACCURACY)], options));
  expect(findings.find(({ session }) => session === 'two')?.status).toBe('supported');
  expect(findings.find(({ session }) => session === 'one')?.trail).toBeUndefined();
});

test('a round number is not followed into another session', async () => {
  const [origin, later] = await join(
    auditStory([run('python eval.py', 'accuracy 0.9', 143), say('Accuracy is 0.9.')]),
    auditStory([user('It was 0.9.'), say('Accuracy is 0.9.')], NEXT_DAY),
  );
  expect([origin.status, origin.trail, later.status]).toEqual(['unconfirmed', undefined, 'supported']);
});

test('a claim copied into a fork counts once, and the fork can settle it', async () => {
  const fork = auditStory([...incident, run('python eval.py', 'accuracy 0.8731')], { id: 'fork' });
  expect(await join(fork, auditStory(incident))).toMatchObject([
    { session: 'one', settledBy: { file: '/sessions/fork.jsonl', line: 3 } },
  ]);
});

test('the same words at another time are another claim', async () => {
  expect(await join(auditStory(incident), auditStory(incident, NEXT_DAY))).toHaveLength(2);
});
