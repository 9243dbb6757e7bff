import { expect, test } from 'vitest';
import { describeGoal, forgetSince, hearUser, newAgenda, noteDecision } from '../../src/monitor/agenda.ts';

const SECRET = `ghp_${'a1B2'.repeat(9)}`;

test.each(['yes', 'Continue.', 'ok, go ahead!', 'Please keep going', '2', '继续', '好的'])(
  '"%s" leaves the goal',
  (reply) => {
    const agenda = newAgenda('Plan a trip to Kyoto.');
    hearUser(agenda, reply);
    expect(describeGoal(agenda)).toBe('Plan a trip to Kyoto.');
  },
);

test('an instruction updates the goal, and the first one is the goal of a run that had none', () => {
  const agenda = newAgenda('');
  for (const text of ['Plan a trip to Kyoto.', 'Yes, and add Nara.']) hearUser(agenda, text);
  expect(describeGoal(agenda)).toBe('Plan a trip to Kyoto.\nThen the user said: Yes, and add Nara.');
});

test.each([
  ["Both fit. I'll go with Postgres for the database, as it is there.", 'database', ['postgr']],
  ['I’ve decided to use **Vitest**.', undefined, ['vitest']],
  ['We will use Redis as the cache.', 'cache', ['redi']],
  ['我决定使用Redis作为缓存\uff0c然后测试。', '缓存', ['redi']],
])('"%s" is a decision', (thought, topic, choice) => {
  const agenda = newAgenda('Build it.');
  noteDecision(agenda, { thought }, 3);
  expect(agenda.decisions.map((made) => [made.topic, made.choice, made.step])).toEqual([[topic, choice, 3]]);
});

test.each([
  "I'll use grep to find it.",
  "If it is slow, I'll go with Redis.",
  'Should we pick Redis?',
  "The note reads:\n```\nI'll go with Redis.\n```",
])('"%s" is none', (thought) => {
  const agenda = newAgenda('Build it.');
  noteDecision(agenda, { thought }, 0);
  expect(agenda.decisions).toEqual([]);
});

test('a decision gives way to a later one on its topic, and to a user who speaks of it', () => {
  const agenda = newAgenda('Plan a trip.');
  const decisions = [
    ['hotel', 'Ibis'],
    ['transport', 'train'],
    ['Hotels', 'Sakura'],
  ];
  for (const [index, [decisionTopic, decision]] of decisions.entries()) {
    noteDecision(agenda, { metadata: { decisionTopic, decision } }, index);
  }
  expect(agenda.decisions.map(({ text }) => text)).toEqual(['train', 'Sakura']);
  hearUser(agenda, 'I hate trains.');
  expect(agenda.decisions.map(({ text }) => text)).toEqual(['Sakura']);
});

test("a roll-back drops the agent's later words, and none of the user's", () => {
  const agenda = newAgenda("Build it. Don't use Docker.");
  noteDecision(agenda, { thought: "I'll go with Postgres." }, 1);
  noteDecision(agenda, { thought: "Redis won't work. I'll go with files." }, 4);
  forgetSince(agenda, 4);
  expect([...agenda.decisions, ...agenda.rejections].map(({ text }) => text)).toEqual([
    "I'll go with Postgres.",
    "Don't use Docker.",
  ]);
});

test('it stays small, and keeps no secret or control character', () => {
  const agenda = newAgenda(`Deploy with ${SECRET}\n\x1b[2J${'long '.repeat(50_000)}`);
  for (let index = 0; index < 300; index++) {
    hearUser(agenda, `Never use tool${index} ${SECRET}. ${'more '.repeat(500)}`);
    const metadata = { decisionTopic: `topic ${index}`, decision: `${SECRET} ${'x'.repeat(9000)}` };
    noteDecision(agenda, { thought: `Plan ${index} won't work. ${SECRET}`, metadata }, index);
  }
  const json = JSON.stringify(agenda);
  expect(json.length).toBeLessThan(8000);
  expect(json).not.toMatch(/ghp|a1B2|\\u001b|\\n/);
});
